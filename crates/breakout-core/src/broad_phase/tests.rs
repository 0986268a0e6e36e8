use alloc::vec::Vec;

use glam::{DVec2, Vec2};

use super::{BatchQuery, Grid, SEARCHES, Search, Shortlist, sort_slots};
use crate::math::{Aabb, Rng};

fn any_box(rng: &mut Rng, spread: f32, sizes: f32) -> Aabb {
    let center = Vec2::new(rng.between(-spread, spread), rng.between(-spread, spread));
    let far_cluster = if rng.below(50) == 0 { 9e6 } else { 0.0 };
    let size = libm::powf(10.0, rng.between(0.0, sizes));
    Aabb::from_center(center + far_cluster, [size * rng.between(0.0, 1.0), size * rng.between(0.0, 1.0)])
}

fn is_crossed(from: &Aabb, path: DVec2, target: &Aabb) -> bool {
    let span = |axis: usize| {
        let near = (f64::from(target.min[axis]) - f64::from(from.max[axis])) / path[axis];
        let far = (f64::from(target.max[axis]) - f64::from(from.min[axis])) / path[axis];
        (near.min(far), near.max(far))
    };
    span(0).0.max(span(1).0).max(0.0) <= span(0).1.min(span(1).1).min(1.0)
}

#[test]
fn searches_agree_with_brute_force_through_any_edits() {
    let (mut found_in_all, mut shortlisted) = (0, 0);
    for seed in 0..60 {
        let rng = &mut Rng::new(seed);
        let (spread, sizes, slots) =
            (libm::powf(10.0, rng.between(0.0, 5.0)), rng.between(0.0, 4.0), 1 + rng.below(900));
        let (mut grid, mut boxes) = (Grid::default(), alloc::vec![None; slots as usize]);
        for round in 0..2500 {
            let (slot, bounds) = (rng.below(slots), any_box(rng, spread, sizes));
            let old: Option<Aabb> = boxes[slot as usize];
            let new = [None, old.map(|old| old.translated(rng.direction())), Some(bounds), Some(bounds)]
                [rng.below(4) as usize];
            match (old, new) {
                (None, Some(new)) => grid.insert(slot, new, 1 << (slot % 3)),
                (Some(_), Some(new)) => grid.update(slot, new),
                (Some(_), None) => grid.remove(slot),
                (None, None) => {}
            }
            boxes[slot as usize] = new;
            if round % 20 != 0 {
                continue;
            }
            let wanted = u64::from(rng.below(8));
            let expect = |is_met: &dyn Fn(&Aabb) -> bool| -> Vec<u32> {
                (0..slots)
                    .filter(|&slot| {
                        wanted >> (slot % 3) & 1 == 1 && boxes[slot as usize].as_ref().is_some_and(is_met)
                    })
                    .collect()
            };
            let (area, mut found) = (any_box(rng, spread, sizes + 2.0), Vec::new());
            grid.near(&area, wanted, &mut |slot| found.push(slot));
            found.sort_unstable();
            assert_eq!(found, expect(&|bounds| bounds.meets(&area)), "seed {seed}");
            found_in_all += found.len();
            let mut list = Shortlist::new();
            grid.shortlist(&area, wanted, &mut list);
            if let Some(slots) = list.slots() {
                sort_slots(slots, drop);
                assert_eq!(slots, found, "seed {seed}");
                shortlisted += found.len();
            }

            let heading = if round % 60 == 0 { Vec2::NEG_Y } else { rng.direction() };
            let (from, path) =
                (any_box(rng, spread, sizes), (heading * spread * rng.between(0.0, 3.0)).as_dvec2());
            found.clear();
            grid.along(&from, path, wanted, &mut 1.0, |slot, limit| {
                found.push(slot);
                limit
            });
            found.sort_unstable();

            assert!(
                expect(&|bounds| is_crossed(&from, path, bounds)).iter().all(|slot| found.contains(slot)),
                "seed {seed}"
            );
        }
    }
    assert!(found_in_all > 100_000 && shortlisted > 5_000, "{shortlisted}");
}

#[test]
fn a_batch_agrees_with_brute_force_or_says_that_it_gave_up() {
    let (mut batch, mut queried, mut given_up) = (BatchQuery::default(), 0, 0);
    for seed in 0..400 {
        let rng = &mut Rng::new(seed);
        let (spread, sizes) = (libm::powf(10.0, rng.between(0.0, 3.0)), rng.between(0.0, 2.0));
        let boxes: Vec<Aabb> = (0..1 + rng.below(600)).map(|_| any_box(rng, spread, sizes)).collect();
        let mut grid = Grid::default();
        (0..).zip(&boxes).for_each(|(slot, &bounds)| grid.insert(slot, bounds, 1 << (slot % 3)));
        let searches: Vec<Search> = (0..1 + rng.below(SEARCHES as u32))
            .map(|searcher| Search {
                area: any_box(rng, spread, sizes + 0.3),
                wanted: rng.below(8),
                searcher,
            })
            .collect();
        let tags = batch.start(&searches);
        grid.query_batch(&searches, tags, &mut batch);
        for (place, Search { area, wanted, searcher }) in searches.iter().enumerate() {
            if batch.given_up() >> place & 1 == 1 {
                given_up += 1;
                continue;
            }
            let finds = batch.finds().iter().filter(|find| find.search() == place);
            let mut found: Vec<u32> = finds.map(|find| find.item()).collect();
            found.sort_unstable();
            let is_met = |&slot: &u32| {
                slot != *searcher && wanted >> (slot % 3) & 1 == 1 && boxes[slot as usize].meets(area)
            };
            assert_eq!(found, (0..boxes.len() as u32).filter(is_met).collect::<Vec<u32>>(), "seed {seed}");
            queried += found.len();
        }
    }
    assert!(queried > 5_000 && given_up > 500, "{queried} {given_up}");
}
