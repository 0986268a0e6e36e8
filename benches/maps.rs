//! Loading levels of 100,000 and of 1,000,000 cells from memory.

mod levels;

use breakout_core::World;
use breakout_maps::Loader;
use criterion::{BenchmarkId, Criterion};

fn main() {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    for form in levels::FORMS {
        let mut group = criterion.benchmark_group(format!("load-{form}"));
        for rows in [100, 1000] {
            let bytes = levels::level(form, rows).into_bytes();
            let load = || {
                Loader::new()
                    .load_with(&mut World::new(), "big", |_| Ok(bytes.clone()))
                    .expect("the level is sound")
            };
            group.bench_function(BenchmarkId::from_parameter(rows * 1000), |bencher| bencher.iter(load));
        }
    }
    criterion.final_summary();
}
