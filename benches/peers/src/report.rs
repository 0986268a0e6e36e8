//! The results as JSON lines or Markdown tables.

use crate::engines::{ENGINES, OURS, UNRATED};
use crate::measure::Row;
use crate::workloads::COMPARED;

/// The least that the fastest peer's time should be, in multiples of ours.
const TARGETS: &[(&str, f64)] = &[
    ("classic", 18.0),
    ("storm-1k", 12.0),
    ("storm-10k", 14.0),
    ("storm-polygons", 10.0),
    ("gas-10k", 6.0),
    ("horde-500", 2.0),
    ("horde-5k", 3.0),
    ("heap", 1.5),
    ("heap-stirred", 1.5),
    ("pile", 1.5),
    ("blades", 3.0),
    ("ray", 2.7),
    ("circle-cast", 5.5),
    ("overlap", 2.0),
    ("sweep-circle-box", 11.0),
    ("sweep-box-box", 6.0),
    ("rollback", 30.0),
    ("walkers", 5.0),
];

/// A workload, the plainer one that it is measured against, and the most that it should cost in multiples of that.
const LIMITS: &[(&str, &str, f64)] = &[
    ("storm-10k", "storm-1k", 13.0),
    ("gas-10k", "gas-1k", 13.0),
    ("gas-100k", "gas-10k", 13.0),
    ("horde-5k", "horde-500", 13.0),
    ("classic-far", "classic", 1.2),
    ("storm-metres", "storm-1k", 3.0),
    ("storm-mixed", "storm-1k", 3.0),
    ("storm-churn", "storm-1k", 3.0),
    ("storm-breaking", "storm-1k", 3.0),
];

pub fn base_of(workload: &str) -> Option<&'static str> {
    LIMITS.iter().find(|limit| limit.0 == workload).map(|limit| limit.1)
}

/// The fastest peer's time over ours.
pub struct Ratio {
    pub workload: &'static str,
    pub peer: &'static str,
    pub times: f64,
}

pub fn ratios(rows: &[Row]) -> Vec<Ratio> {
    COMPARED.iter().filter_map(|workload| ratio(rows, workload.name)).collect()
}

fn ratio(rows: &[Row], workload: &'static str) -> Option<Ratio> {
    let peers = rows.iter().filter(|row| row.workload == workload && ![OURS, UNRATED].contains(&row.engine));
    let fastest = peers.min_by(|a, b| a.ns.total_cmp(&b.ns))?;
    Some(Ratio { workload, peer: fastest.engine, times: fastest.ns / find(rows, workload, OURS)?.ns })
}

pub fn json(row: &Row) -> String {
    let mut line = row.check.json();
    line["workload"] = row.workload.into();
    line["engine"] = row.engine.into();
    line["ns"] = row.ns.into();
    line["p99_ns"] = row.p99_ns.into();
    line.to_string()
}

pub fn markdown(rows: &[Row]) -> String {
    let tables = [times(rows), worst_steps(rows), growth(rows), checks(rows), misses(rows)];
    tables.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

fn times(rows: &[Row]) -> Option<String> {
    let engines = engines(rows, |_| true);
    let line = |workload: &'static str| {
        let times = cells(rows, workload, &engines, |row| duration(row.ns))?;
        let ratio = ratio(rows, workload).map(|ratio| format!("**{:.1}×**", ratio.times));
        Some([times, vec![ratio.unwrap_or_default()]].concat())
    };
    let head = [&["Workload"], &engines[..], &["Ratio"]].concat();
    table(&head, "--:", COMPARED.iter().filter_map(|workload| line(workload.name)))
}

fn worst_steps(rows: &[Row]) -> Option<String> {
    let engines = engines(rows, |row| row.p99_ns.is_some());
    let line = |workload: &str| {
        rows.iter().find(|row| row.workload == workload)?.p99_ns?;
        cells(rows, workload, &engines, |row| row.p99_ns.map(duration).unwrap_or_default())
    };
    let head = [&["99th percentile"], &engines[..]].concat();
    table(&head, "--:", COMPARED.iter().filter_map(|workload| line(workload.name)))
}

fn growth(rows: &[Row]) -> Option<String> {
    let line = |&(workload, base, _): &(&str, &str, f64)| {
        let (ns, cost) = (find(rows, workload, OURS)?.ns, cost(rows, workload, base)?);
        let name = format!("`{workload}` over `{base}`");
        Some(vec![name, duration(ns), format!("**{cost:.2}×**")])
    };
    table(&["Growth", OURS, "Cost"], "--:", LIMITS.iter().filter_map(line))
}

fn cost(rows: &[Row], workload: &str, base: &str) -> Option<f64> {
    Some(find(rows, workload, OURS)?.ns / find(rows, base, OURS)?.ns)
}

/// A line for each target or limit that this run has missed.
fn misses(rows: &[Row]) -> Option<String> {
    let slow = TARGETS.iter().filter_map(|&(workload, target)| {
        let times = ratio(rows, workload)?.times;
        (times < target)
            .then(|| format!("- `{workload}` is at {times:.2}×, under its target of {target}×.\n"))
    });
    let costly = LIMITS.iter().filter_map(|&(workload, base, limit)| {
        let cost = cost(rows, workload, base)?;
        (cost > limit)
            .then(|| format!("- `{workload}` costs {cost:.2}× `{base}`, over its limit of {limit}×.\n"))
    });
    Some(slow.chain(costly).collect::<String>()).filter(|lines| !lines.is_empty())
}

fn checks(rows: &[Row]) -> Option<String> {
    let engines = engines(rows, |_| true);
    let line = |workload| cells(rows, workload, &engines, |row| row.check.to_string());
    let head = [&["Check"], &engines[..]].concat();
    table(&head, "---", COMPARED.iter().filter_map(|workload| line(workload.name)))
}

fn find<'a>(rows: &'a [Row], workload: &str, engine: &str) -> Option<&'a Row> {
    rows.iter().find(|row| row.workload == workload && row.engine == engine)
}

fn engines(rows: &[Row], counts: fn(&Row) -> bool) -> Vec<&'static str> {
    ENGINES
        .iter()
        .map(|engine| engine.name)
        .filter(|&name| rows.iter().any(|row| row.engine == name && counts(row)))
        .collect()
}

/// The workload's name and a cell for each engine, if any engine ran it.
fn cells(rows: &[Row], workload: &str, engines: &[&str], show: fn(&Row) -> String) -> Option<Vec<String>> {
    let cells = engines.iter().map(|engine| find(rows, workload, engine).map(show).unwrap_or_default());
    let was_run = rows.iter().any(|row| row.workload == workload);
    was_run.then(|| std::iter::once(format!("`{workload}`")).chain(cells).collect())
}

fn table(head: &[&str], alignment: &str, lines: impl Iterator<Item = Vec<String>>) -> Option<String> {
    let body: String = lines.map(|cells| format!("| {} |\n", cells.join(" | "))).collect();
    let rule = format!("{alignment}|").repeat(head.len() - 1);
    (!body.is_empty()).then(|| format!("| {} |\n|---|{rule}\n{body}", head.join(" | ")))
}

/// A time to three figures.
fn duration(ns: f64) -> String {
    let (value, unit) = match ns {
        ..999.5 => (ns, "ns"),
        ..999.5e3 => (ns / 1e3, "µs"),
        _ => (ns / 1e6, "ms"),
    };
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    format!("{value:.decimals$} {unit}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Check;

    #[test]
    fn the_ratio_is_to_the_fastest_peer_that_gives_a_normal() {
        let rows = [(OURS, 20.0), ("box2d", 300.0), ("parry", 100.0), (UNRATED, 25.0)].map(|(engine, ns)| {
            Row { workload: "sweep-box-box", engine, ns, p99_ns: None, check: Check::Restored(true) }
        });
        assert!(markdown(&rows).contains("| **5.0×** |"));
        assert!(markdown(&rows).contains("`sweep-box-box` is at 5.00×, under its target of 6×."));
    }
}
