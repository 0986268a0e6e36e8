//! Every workload and variant on breakout-core. `benches/peers` times the same code beside other engines.

#[expect(dead_code, reason = "the checks of the work are made by benches/peers")]
mod workloads;

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{BatchSize, Criterion, SamplingMode, Throughput};

use workloads::{COMPARED, VARIANTS, Workload, ours};

fn bench(criterion: &mut Criterion, workload: &Workload) {
    let work = (workload.work)();
    let passes = if workload.restarts { workload.passes } else { 1 };
    let mut group = criterion.benchmark_group("world");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(passes * work.units() as u64));
    // One world serves all the samples, and is built only if this workload is chosen.
    let mut steady = None;
    group.bench_function(workload.name, |bencher| {
        if workload.restarts {
            return bencher.iter_batched_ref(
                || ours::prepare(&work),
                |run| run.passes(passes),
                BatchSize::PerIteration,
            );
        }
        let run = steady.get_or_insert_with(|| {
            let mut run = ours::prepare(&work);
            run.passes(workload.lead_in);
            run
        });
        bencher.iter_custom(|count| {
            let start = Instant::now();
            black_box(&mut *run).passes(count);
            start.elapsed()
        });
    });
    group.finish();
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_secs(1))
        .measurement_time(Duration::from_secs(3))
        .configure_from_args();
    COMPARED.iter().chain(VARIANTS).for_each(|workload| bench(&mut criterion, workload));
    criterion.final_summary();
}
