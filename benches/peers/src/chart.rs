//! The ratios as a bar chart.

use crate::report::Ratio;

const WIDTH: f64 = 720.0;
const LEFT: f64 = 140.0;
const BARS: f64 = 450.0;
const TOP: f64 = 58.0;
const PITCH: f64 = 26.0;

/// Draws the chart, on a logarithmic scale where a loss points left. It has its own background, so it reads
/// the same on light and dark pages.
pub fn svg(ratios: &[Ratio]) -> Option<String> {
    let most = ratios.iter().map(|ratio| ratio.times).reduce(f64::max)?.max(10.0);
    let least = ratios.iter().map(|ratio| ratio.times).fold(1.0, f64::min);
    let x = |times: f64| LEFT + BARS * (times / least).ln() / (most / least).ln();
    let bottom = TOP + PITCH * ratios.len() as f64;
    let height = bottom + 34.0;
    let title = "How many times faster breakout-core is than the fastest peer";
    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" font-family="Helvetica, Arial, sans-serif" font-size="14" stroke="none" role="img">"#
        ),
        format!("<title>{title}</title>"),
        format!(r##"<rect width="{WIDTH}" height="{height}" rx="8" fill="#1c2330"/>"##),
        text(20.0, 32.0, r#"font-size="17" font-weight="bold""#, title),
        text(WIDTH - 20.0, bottom + 20.0, r#"text-anchor="end" font-size="12""#, "log scale"),
    ];
    for tick in [1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 200.0, 500.0].into_iter().filter(|&it| it <= most) {
        parts.push(bar(x(tick), TOP - 6.0, 1.0, bottom - TOP + 8.0, "#3b4558"));
        parts.push(text(
            x(tick),
            bottom + 20.0,
            r#"text-anchor="middle" font-size="12""#,
            &format!("{tick}×"),
        ));
    }
    for (index, Ratio { workload, peer, times }) in ratios.iter().enumerate() {
        let y = TOP + PITCH * index as f64;
        let (start, end) = (x(times.min(1.0)), x(times.max(1.0)));
        parts.push(text(LEFT - 10.0, y + 14.0, r#"text-anchor="end""#, workload));
        parts.push(bar(start, y, end - start, 18.0, if *times < 1.0 { "#f0883e" } else { "#4cb3ff" }));
        parts.push(text(end + 8.0, y + 14.0, r#"text-anchor="start""#, &format!("{times:.1}× {peer}")));
    }
    Some(parts.join("\n") + "\n</svg>\n")
}

fn text(x: f64, y: f64, style: &str, words: &str) -> String {
    format!(r##"<text x="{x:.1}" y="{y:.1}" fill="#e8edf4" {style}>{words}</text>"##)
}

fn bar(x: f64, y: f64, width: f64, height: f64, color: &str) -> String {
    format!(r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" fill="{color}"/>"#)
}
