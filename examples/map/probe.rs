//! Says which points are in a solid.

use std::io::{Write, stdin, stdout};

use breakout_core::{Filter, World};
use breakout_minifb::Result;

pub fn answer(world: &World) -> Result {
    let (mut found, mut output) = (Vec::new(), stdout().lock());
    for (number, line) in (1u64..).zip(stdin().lines()) {
        let numbers: Option<Vec<f32>> = line?.split_whitespace().map(|word| word.parse().ok()).collect();
        match numbers.as_deref() {
            Some(&[x, y]) => world.overlap_point([x, y], Filter::new(), &mut found)?,
            Some([]) => continue,
            _ => return Err(format!("line {number} is not two numbers").into()),
        }
        writeln!(output, "{}", u8::from(!found.is_empty()))?;
    }
    Ok(())
}
