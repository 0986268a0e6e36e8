//! Work that can cost more than its size: each scene is timed small and large, and the times should grow as the work does.

mod compounds;
mod curves;
mod fields;
mod spawning;
mod timing;

use std::time::Duration;

use criterion::Criterion;

fn main() {
    let criterion = &mut Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    fields::benches(criterion);
    curves::benches(criterion);
    compounds::benches(criterion);
    spawning::benches(criterion);
    criterion.final_summary();
}
