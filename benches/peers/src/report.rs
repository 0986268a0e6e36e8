//! The results as JSON lines or Markdown tables.

use crate::engines::{ENGINES, OURS, Role};
use crate::measure::Row;
use crate::targets::{LIMITS, TARGETS, Target};
use crate::workloads::{COMPARED, Workload};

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
    let fastest = peers(rows, workload).min_by(|a, b| a.ns.total_cmp(&b.ns))?;
    Some(Ratio { workload, peer: fastest.engine, times: fastest.ns / find(rows, workload, OURS)?.ns })
}

fn peers<'a>(rows: &'a [Row], workload: &str) -> impl Iterator<Item = &'a Row> {
    rows.iter().filter(move |row| row.workload == workload && row.role == Role::Peer)
}

pub fn json(row: &Row) -> String {
    let mut line = row.check.json();
    line["workload"] = row.workload.into();
    line["engine"] = row.engine.into();
    line["ns"] = row.ns.into();
    line["p99_ns"] = row.p99_ns.into();
    line["stalls"] = row.stalls.into();
    line["within_bound"] = row.check.is_within_bound().into();
    line.to_string()
}

pub fn markdown(rows: &[Row]) -> String {
    let tables = [times(rows), worst_steps(rows), growth(rows), checks(rows), defaults(rows), misses(rows)];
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

/// A line for each thing that this run has missed.
fn misses(rows: &[Row]) -> Option<String> {
    let slow = TARGETS.iter().filter_map(|&Target { workload, floor, target }| {
        let times = ratio(rows, workload)?.times;
        let mut marks = [("floor", floor), ("target", target)].into_iter();
        let (name, mark) = marks.find_map(|(name, mark)| Some((name, mark.filter(|&it| times < it)?)))?;
        Some(format!("`{workload}` is at {times:.2}×, under its {name} of {mark}×"))
    });
    let uneven = COMPARED.iter().filter_map(|&Workload { name, .. }| {
        let ours = find(rows, name, OURS)?.p99_ns?;
        let worst_steps = peers(rows, name).filter_map(|row| Some((row.engine, row.p99_ns?)));
        let (peer, theirs) = worst_steps.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|it| ours >= it.1)?;
        let [ours, theirs] = [ours, theirs].map(duration);
        Some(format!("`{name}` has a 99th percentile of {ours}, not under {peer}'s {theirs}"))
    });
    let costly = LIMITS.iter().filter_map(|&(workload, base, limit)| {
        let cost = cost(rows, workload, base)?;
        (cost > limit).then(|| format!("`{workload}` costs {cost:.2}× `{base}`, over its limit of {limit}×"))
    });
    let lines = rows.iter().filter_map(Row::failure).chain(slow).chain(uneven).chain(costly);
    let list: String = lines.map(|line| format!("- {line}.\n")).collect();
    (!list.is_empty()).then_some(list)
}

/// The peers at their defaults, beside the settings to beat.
fn defaults(rows: &[Row]) -> Option<String> {
    let line = |row: &Row| {
        let ratio = find(rows, row.workload, OURS).map(|ours| format!("{:.1}×", row.ns / ours.ns));
        let name = format!("`{}`", row.workload);
        vec![name, row.engine.to_owned(), duration(row.ns), ratio.unwrap_or_default(), row.findings()]
    };
    let lines = rows.iter().filter(|row| row.role == Role::Defaults).map(line);
    table(&["At their defaults", "Engine", "Time", "Over ours", "Check"], "---", lines)
}

fn checks(rows: &[Row]) -> Option<String> {
    let engines = engines(rows, |_| true);
    let line = |workload| cells(rows, workload, &engines, Row::findings);
    let head = [&["Check"], &engines[..]].concat();
    table(&head, "---", COMPARED.iter().filter_map(|workload| line(workload.name)))
}

fn find<'a>(rows: &'a [Row], workload: &str, engine: &str) -> Option<&'a Row> {
    rows.iter().find(|row| row.workload == workload && row.engine == engine)
}

fn engines(rows: &[Row], counts: fn(&Row) -> bool) -> Vec<&'static str> {
    ENGINES
        .iter()
        .filter(|engine| engine.role != Role::Defaults)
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

    fn row(workload: &'static str, engine: &'static str, role: Role, ns: f64) -> Row {
        Row { workload, engine, role, ns, p99_ns: None, check: Check::Restored(true), stalls: 0 }
    }

    #[test]
    fn the_ratio_is_to_the_fastest_peer_that_is_rated() {
        let rows = [
            (OURS, Role::Ours, 20.0),
            ("box2d", Role::Peer, 300.0),
            ("parry", Role::Peer, 100.0),
            ("bevy", Role::Unrated, 25.0),
            ("box2d-defaults", Role::Defaults, 30.0),
        ];
        let rows = rows.map(|(engine, role, ns)| row("sweep-box-box", engine, role, ns));
        assert!(markdown(&rows).contains("| **5.0×** |"));
        assert!(markdown(&rows).contains("`sweep-box-box` is at 5.00×, under its floor of 6×."));
    }

    #[test]
    fn a_target_and_a_worst_step_are_missed_apart() {
        let misses = |peer_ns, peer_p99_ns| {
            misses(&[
                Row { p99_ns: Some(500.0), ..row("pile", OURS, Role::Ours, 100.0) },
                Row { p99_ns: Some(peer_p99_ns), ..row("pile", "box2d", Role::Peer, peer_ns) },
            ])
        };
        assert_eq!(misses(150.0, 501.0), None);
        assert_eq!(misses(120.0, 501.0).unwrap(), "- `pile` is at 1.20×, under its target of 1.5×.\n");
        assert!(
            misses(150.0, 500.0).unwrap().contains("99th percentile of 500 ns, not under box2d's 500 ns")
        );
    }

    #[test]
    fn only_ours_fails_by_a_bound_or_a_stall() {
        let sunk = |role| Row {
            check: Check::Crowd { escaped: 0, overlap: [0.01, 0.2], bound: Some([0.02, 0.1]), fastest: 0.0 },
            ..row("heap", OURS, role, 1.0)
        };
        assert!(markdown(&[sunk(Role::Ours)]).contains("- breakout is out of the bound of `heap`"));
        assert_eq!(sunk(Role::Peer).failure(), None);
        assert!(Row { stalls: 1, ..row("heap", OURS, Role::Ours, 1.0) }.failure().is_some());
    }

    #[test]
    fn every_target_and_limit_names_a_workload() {
        let names = TARGETS.iter().map(|it| it.workload).chain(LIMITS.iter().flat_map(|it| [it.0, it.1]));
        for name in names {
            assert!(COMPARED.iter().chain(crate::workloads::VARIANTS).any(|it| it.name == name), "{name}");
        }
    }
}
