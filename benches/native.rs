//! The library on fresh seeds, beside the nearest crate.
#![allow(missing_docs)]

use criterion::{Criterion, criterion_group, criterion_main};
use rand::{Rng, SeedableRng, rngs::StdRng};
use std::time::Duration;

fn levels(criterion: &mut Criterion) {
    let mut rng = StdRng::from_entropy();
    for (name, fields) in [
        ("maze-1000", r#""maze", "columns": 1000, "rows": 1000"#),
        ("delve-100", r#""dungeon", "rooms": 100"#),
        ("delve-1000", r#""dungeon", "rooms": 1000"#),
        ("nested-10000", r#""dungeon", "preset": "nested", "rooms": 10000"#),
        ("ship-100", r#""ship", "rooms": 100"#),
    ] {
        criterion.bench_function(name, |bencher| {
            bencher.iter(|| {
                let level =
                    clew::generate(format!(r#"{{ "generator": {fields}, "seed": {} }}"#, rng.r#gen::<u32>())).unwrap();
                level.plan().map(|_| level.prove())
            });
        });
    }
    criterion.bench_function("irrgarten-1000", |bencher| {
        bencher.iter(|| irrgarten::Maze::new(2001, 2001).unwrap().generate(&mut rng))
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20).warm_up_time(Duration::from_secs(1)).measurement_time(Duration::from_secs(3));
    targets = levels
}
criterion_main!(benches);
