//! The castles.

use breakout_core::Vec2;

use crate::block::Material::{Guard, Ice, Stone, Wood};
use crate::block::{Block, Figure, Material};

/// The y of the ground.
pub const GROUND: f32 = 490.0;

const THICKNESS: f32 = 12.0;

pub struct Level {
    pub name: &'static str,
    pub shots: u32,
    build: fn(&mut Plan),
}

pub const LEVELS: [Level; 5] = [
    Level { name: "The outpost", shots: 3, build: outpost },
    Level { name: "The ice house", shots: 4, build: ice_house },
    Level { name: "Three towers", shots: 4, build: three_towers },
    Level { name: "The balance", shots: 4, build: balance },
    Level { name: "The keep", shots: 6, build: keep },
];

impl Level {
    /// Each block, with the place of its middle.
    pub fn blocks(&self) -> Vec<(Block, Vec2)> {
        let mut plan = Plan(Vec::new());
        (self.build)(&mut plan);
        plan.0
    }
}

/// Each method stands something on the height `floor`, centered on `x`, and gives the height of its top.
struct Plan(Vec<(Block, Vec2)>);

impl Plan {
    fn put(&mut self, material: Material, figure: Figure, x: f32, floor: f32) -> f32 {
        let height = figure.size().y;
        self.0.push((Block { material, figure }, Vec2::new(x, floor - height / 2.0)));
        floor - height
    }

    fn slab(&mut self, material: Material, size: [f32; 2], x: f32, floor: f32) -> f32 {
        self.put(material, Figure::Slab(size.into()), x, floor)
    }

    fn roof(&mut self, material: Material, width: f32, x: f32, floor: f32) -> f32 {
        self.put(material, Figure::Wedge(Vec2::new(width, 0.5 * width)), x, floor)
    }

    fn guard(&mut self, x: f32, floor: f32) -> f32 {
        self.put(Guard, Figure::Ball(13.0), x, floor)
    }

    /// Two posts, and a beam across them.
    fn storey(&mut self, material: Material, [width, height]: [f32; 2], x: f32, floor: f32) -> f32 {
        for side in [-0.5, 0.5] {
            self.slab(material, [THICKNESS, height], x + side * (width - THICKNESS - 4.0), floor);
        }
        self.slab(material, [width, THICKNESS], x, floor - height)
    }
}

fn outpost(plan: &mut Plan) {
    let first = plan.storey(Wood, [90.0, 70.0], 700.0, GROUND);
    let second = plan.storey(Wood, [80.0, 60.0], 700.0, first);
    let third = plan.storey(Wood, [70.0, 50.0], 700.0, second);
    plan.roof(Stone, 64.0, 700.0, third);
    plan.guard(700.0, first);
    plan.guard(700.0, second);
}

fn ice_house(plan: &mut Plan) {
    let mut floor = GROUND;
    for (rooms, material) in [(3, Ice), (2, Wood), (1, Ice)] {
        let below = floor;
        for room in 0..rooms {
            let x = 720.0 + 88.0 * (room as f32 - 0.5 * (rooms - 1) as f32);
            floor = plan.storey(material, [88.0, 62.0], x, below);
            if room == rooms - 1 {
                plan.guard(x, below);
            }
        }
    }
    plan.put(Stone, Figure::Ball(20.0), 720.0, floor);
}

fn three_towers(plan: &mut Plan) {
    let towers: [(f32, &[Material]); 3] = [
        (560.0, &[Wood, Wood, Ice, Wood]),
        (690.0, &[Stone, Wood, Wood, Ice, Wood]),
        (820.0, &[Stone, Ice, Wood]),
    ];
    for (x, storeys) in towers {
        let top =
            storeys.iter().fold(GROUND, |floor, &material| plan.storey(material, [60.0, 50.0], x, floor));
        plan.guard(x, top);
    }
}

fn balance(plan: &mut Plan) {
    (0..4).fold(GROUND, |floor, _| plan.slab(Stone, [34.0, 34.0], 500.0, floor));
    let pillar = (0..3).fold(GROUND, |floor, _| plan.slab(Stone, [30.0, 46.0], 730.0, floor));
    let deck = plan.slab(Wood, [260.0, 14.0], 730.0, pillar);
    for x in [640.0, 820.0] {
        let top = plan.storey(Ice, [66.0, 46.0], x, deck);
        plan.roof(Wood, 66.0, x, top);
        plan.guard(x, deck);
    }
    plan.put(Stone, Figure::Ball(22.0), 730.0, deck);
    plan.storey(Wood, [66.0, 40.0], 830.0, GROUND);
    plan.guard(830.0, GROUND);
}

fn keep(plan: &mut Plan) {
    for row in 0..4 {
        for place in 0..4 - row {
            let x = 470.0 + 27.0 * (place as f32 + 0.5 * row as f32);
            plan.slab(if row < 2 { Stone } else { Ice }, [26.0, 26.0], x, GROUND - 26.0 * row as f32);
        }
    }
    let mut floor = GROUND;
    for x in [650.0, 830.0] {
        let first = plan.storey(Stone, [76.0, 64.0], x, GROUND);
        floor = plan.storey(Wood, [70.0, 60.0], x, first);
        plan.guard(x, first);
    }
    plan.storey(Ice, [70.0, 44.0], 740.0, GROUND);
    plan.guard(740.0, GROUND);
    let deck = plan.slab(Wood, [240.0, 14.0], 740.0, floor);
    for x in [636.0, 844.0] {
        let top = plan.slab(Ice, [26.0, 40.0], x, deck);
        plan.roof(Wood, 36.0, x, top);
    }
    let hall = plan.storey(Wood, [110.0, 56.0], 740.0, deck);
    let loft = plan.storey(Ice, [70.0, 46.0], 740.0, hall);
    plan.roof(Stone, 76.0, 740.0, loft);
    plan.guard(740.0, deck);
    plan.guard(740.0, hall);
}
