//! Every tolerance, budget and tuned number of the library, each with its unit and its reason.
//!
//! None is a length or a time, so no unit needs setting. A body's *thickness* is the radius of a circle that fits in
//! it, and a *tolerance* is the pair's touching distance. A change to any number
//! above "Speed alone" changes results, and needs a new [`PHYSICS_REVISION`](crate::PHYSICS_REVISION).

// Rounding. Input is `f32` and the work is done in `f64`, so most of these forgive the caller's rounding, not ours.

/// Two shapes touch when their gap or overlap is under this share of their coordinates' magnitudes.
///
/// It is two to four units in the last place of an `f32`: tiles laid edge to edge miss each other by that.
pub(crate) const TOUCH: f64 = 1.0 / (1 << 22) as f64;

/// The touching distance is at most this share of either shape's thickness, so that a small body far from
/// the origin cannot graze its way between two walls that meet.
pub(crate) const TOUCH_OF_THICKNESS: f64 = 1.0 / 8.0;

/// A dynamic body is padded to this distance from its middle to its surface. A point that rests on a segment
/// would otherwise be on neither side of it.
pub(crate) const MIN_THICKNESS: f64 = 1.0 / (1 << 13) as f64;

/// Directions that differ by less than this angle are parallel: `f32` cannot state them more exactly.
///
/// As a share of their speeds, it is also how fast two dynamic bodies close before they count as approaching,
/// because contacts that are solved together are solved no better.
pub(crate) const PARALLEL: f64 = 1e-6;

/// The share of a result that is `f64` rounding, with room for some thousands of operations.
pub(crate) const ROUNDING: f64 = 1e-12;

/// Drag never quite stops a body. Under this speed it is stopped, before its numbers turn subnormal and slow.
pub(crate) const STANDSTILL: f64 = 1e-12;

/// In tolerances. A body this deep in a solid still only touches it, as tolerances vary from place to place.
pub(crate) const TOUCHING_DEPTH: f64 = 2.0;

/// In tolerances. The two sides of a seam that a ray runs into are looked for this near to each other.
pub(crate) const SEAM_WIDTH: f64 = 64.0;

// Lasting contact. A body's *extent* is its radius or half width, and a pair's is the smaller of the two.

/// As a share of half its length. A segment or a sliver has this extent, as the solver needs some room to work in.
pub(crate) const NEEDLE_EXTENT: f64 = 0.1;

/// In steps of acceleration into the surface. A contact that closes no faster does not bounce. One step is what a
/// resting body gains, and the second lets a low hop end.
pub(crate) const REST_STEPS: f64 = 2.0;

/// As a share of a body's extent. The solver looks this far around a body for its contacts, and keeps one across
/// such a gap, so that jostling needs no events. Two bodies in a crowd add their margins: this speculative distance is
/// still too short to take in a packed crowd's second neighbors.
pub(crate) const MARGIN: f64 = 0.25;

/// As a share of a pair's extent. Dynamic bodies that lean on each other may overlap this much. Without it, each
/// correction would open gaps for the heap to fall into.
pub(crate) const SLOP: f64 = 0.01;

/// As a share of a pair's extent. In one step, two constrained bodies may sink this much farther into each other
/// before the event queue cuts their paths short. It keeps the solver's small errors from becoming events.
pub(crate) const ALLOWANCE: f64 = 0.25;

/// Once an impact has turned either, their overlap counts against that, down to this share of it.
pub(crate) const LEAST_ALLOWANCE: f64 = 0.125;

/// As a share of a pair's extent. One step eases two dynamic bodies apart by at most this, so that nothing jumps. It is more than
/// [`CRUSH_DEPTH`], which is measured by it.
pub(crate) const EASING: f64 = 0.5;

/// The share of their overlap past the slop that one step takes from bodies that lean on each other. All of it would overshoot in
/// a heap, and keep that awake.
pub(crate) const STIFFNESS: f64 = 0.8;

/// The passes over an island's contacts in one step, for its velocities and for its shifts.
pub(crate) const PASSES: u32 = 12;
pub(crate) const SHIFT_PASSES: u32 = 4;

/// Those for an island that the game steers and that has no weight, which never has to come to rest.
pub(crate) const STEERED_PASSES: u32 = 6;

/// The shifts get this many more passes for each extent of the deepest overlap, and the second in all at most: in such an island, in
/// any other, and in one that is settling. A heap that has been pressed together must be lifted as a whole, which takes many.
pub(crate) const DEPTH_PASSES: [(f32, u32); 3] = [(30.0, 24), (25.0, 16), (4_000.0, 32)];

/// In steps of acceleration. An island that is all slower than this is settling, and sleeps the sooner for more passes. It gets
/// from the first to the second of these times as many: the most if it has few contacts, for this many contacts' worth.
pub(crate) const SETTLING_SPEED: f32 = 2.0;
pub(crate) const SETTLING_GAIN: [u32; 2] = [2, 4];
pub(crate) const SETTLING_BUDGET: u32 = 1024;

/// Between passes, the impulses go on by up to this share of their last change (the second, while settling), and within one a
/// contact is corrected by this many times its error. Together they carry a load several times as far as plain passes do.
pub(crate) const MOMENTUM: [f32; 2] = [0.85, 0.9];
pub(crate) const OVER_RELAXATION: f32 = 1.2;

/// The most that an island's impulses are scaled up by, all at once: without joints, and with them.
pub(crate) const MOST_RESCALING: [f64; 2] = [2.0, 16.0];

/// As a share of their responses. The two points of a face give this much, so that two which all but coincide can be solved.
pub(crate) const BLOCK_SOFTNESS: f32 = 1e-3;

/// As the cosine of an angle. Ground that faces this nearly the same way is one surface to a lasting contact, and one to a touch.
pub(crate) const SAME_SURFACE: f64 = 0.99;
pub(crate) const SAME_TOUCH: f32 = 0.87;

/// As a share of the greatest speed to be undone. The passes end with the second if it corrects no more, which
/// `f32` could not better.
pub(crate) const CONVERGED: f32 = 1e-6;

/// As a share of a body's speed before the solver. What is left under this on a firm support is `f32` rounding.
pub(crate) const SOLVER_NOISE: f64 = 1e-5;

/// A body takes this many of its overlaps that are deeper than its extent in one step. So the cost of a thousand
/// bodies on one spot follows the bodies and not the pairs.
pub(crate) const DEEP_OVERLAPS: usize = 8;

/// A body whose box meets those of this many later ones is parted from a few that stand for all, as when a thousand start on one
/// spot. It is more than a shortlist holds.
pub(crate) const THRONG: usize = 33;

/// A body that is this share of its extent into this many others is in a *throng*. Its impacts with the rest of the crowd would be
/// countless and mean nothing, so it has none.
pub(crate) const THRONG_DEPTH: f32 = 0.45;
pub(crate) const THRONG_OVERLAPS: u32 = 3;

/// A heap sleeps once all of it has been slower than this share of one step's acceleration for this many steps. What
/// is starting to slide gets faster than that in time, on any slope over their ratio: a fifth of a degree.
pub(crate) const CALM_SPEED: f64 = 0.1;
pub(crate) const CALM_STEPS: u8 = 30;

/// A step at up to this many times that speed does not count, and does not start the count again. An arch that friction holds up
/// trembles so, as the shifts know no friction.
pub(crate) const CALM_TREMOR: f64 = 1.5;

/// As a share of a pair's extent. Bodies that a kinematic one has pressed this far into each other, against something
/// firm, have no room left. A crowd that only jostles stays under it.
pub(crate) const CRUSH_DEPTH: f64 = 0.4;

/// A closing wedge throws a body out at most this many times as fast as it closes. A narrower one crushes.
pub(crate) const WEDGE_GAIN: f64 = 64.0;

/// The same where the game's turn of the body closes the wedge. In a narrower one, the turn stops short.
pub(crate) const TURN_WEDGE_GAIN: f64 = 3.0;

/// A character's turn that has no room is halved this often, the last time to nothing.
pub(crate) const TURN_HALVINGS: u32 = 5;

// Joints. A joint's *size* is about that of its smaller body.

/// As a share of its size, or in radians. A joint that is open by less is left so.
pub(crate) const JOINT_SLOP: f64 = 0.004;

/// As a share of the speed by which a limit may be passed. A motor may push on this far past its own speed.
pub(crate) const MOTOR_SLACK: f64 = 0.01;

/// The least share of a joint's gap that one step closes, if one of its bodies is a point.
pub(crate) const LEAST_EASING: f64 = 1.0 / 32.0;

/// A joint is solved at once with up to this many others that it is coupled to. Past that it takes passes around them, so that
/// a wide net, or a hub with a thousand spokes, costs in proportion to its joints.
pub(crate) const MOST_COUPLED_JOINTS: usize = 48;

/// The most such passes in one solve, and the most steps of Newton's method on such a mechanism.
pub(crate) const LOOSE_ROUNDS: [u32; 2] = [8, 2];

/// As a share of a row's own response. Every row gives this much, for rounding, and one that closes a loop gives the second: it
/// may repeat or contradict the others. Each further solve takes back most of what was given.
pub(crate) const LEAST_PIVOT: f64 = 1e-14;
pub(crate) const LOOP_SOFTNESS: f64 = 1e-7;

/// The same in a mechanism with contacts, as a share of the response of its whole mass: for one with something firm, and for any other
/// contact or a joint to something firm. So where a crane pulls against a wall, the crane's own joint gives way.
pub(crate) const CONFLICT_SOFTNESS: [f64; 2] = [1e-5, 1e-3];

/// A contact is solved with a mechanism's joints if the heaviest bodies on its two sides weigh this many times as much as its own: if
/// both are dynamic, and if one is firm. A body has at most so many such contacts of each kind.
pub(crate) const DIRECT_RATIO: [f64; 2] = [16.0, 4.0];
pub(crate) const DIRECT_CONTACTS: u8 = 8;

/// A contact of a jointed island pushes at most this many times as hard as it would to stop its lighter body alone.
pub(crate) const MOST_LEVERAGE: f32 = 1e4;

/// The most solves of a mechanism: to find which limits and motors hold (alone, and after a pass), to follow the curves of its
/// paths, and to find its stiffness.
pub(crate) const PIECE_ROUNDS: [u32; 2] = [32, 3];
pub(crate) const CURVE_ROUNDS: u32 = 4;
pub(crate) const STIFFENING_ROUNDS: u32 = 4;

/// In this many of the first, all rows change at once. So many more may follow, in which rows only let go.
pub(crate) const EAGER_ROUNDS: u32 = 3;
pub(crate) const RELEASE_ROUNDS: u32 = 8;

/// The most steps of Newton's method on a mechanism's positions (alone, and after a pass), and the most such passes.
pub(crate) const NEWTON_ROUNDS: [u32; 2] = [16, 2];
pub(crate) const JOINT_SHIFT_PASSES: u32 = 6;

/// In radians. The velocities follow a joint round this much of a turn in a step, and one Newton step turns it by the second.
pub(crate) const MOST_JOINT_TURN: f64 = 1.0;
pub(crate) const MOST_SHIFT_TURN: f64 = 0.5;

/// In travels of its fastest body. A mechanism's shifts may go this much farther than a body's extent, to follow the curves of a whip.
pub(crate) const MOST_JOINT_SHIFT: f64 = 1.5;

/// The share of a link's mean spin that each step replaces.
pub(crate) const MEAN_SHARE: f64 = 0.25;

/// As shares of an island's kinetic energy. The curves of its joints' paths may add the first where nothing drives it, and do the
/// second as work where something does. Past that, a loop is near a dead point and they cannot be followed.
pub(crate) const CURVE_ENERGY: [f64; 2] = [2e-3, 1.0];

/// An island of joints that its contacts leave with this many times its kinetic energy is jammed: they contradict its joints.
pub(crate) const JAM_ENERGY: f64 = 2.0;

/// So is one whose whole mass goes this many times as fast as the surfaces and the joints that drive it. Past the second, with no contacts, a loop is
/// at a dead point.
pub(crate) const LINKAGE_GAIN: [f64; 2] = [3.0, 16.0];

/// A bounce in a jointed island adds to no body more than so many times the speed of the hit.
pub(crate) const MOST_REBOUND: f32 = 3.0;

/// An island is solved again this many times as joints snap one by one. The last time, all that are overloaded snap.
pub(crate) const SNAP_ROUNDS: u32 = 3;

/// Per second. A dragged point closes on its target at this many times their distance.
pub(crate) const DRAG_RATE: f64 = 30.0;

/// In its own sizes. A jointed body looks for contacts along this much of its path.
pub(crate) const MOST_LOOKAHEAD: f64 = 16.0;

// Impacts.

/// In tolerances. Impacts are at one instant when the bodies close by less from one to the next.
pub(crate) const INSTANT: f64 = 4.0;

/// A contact that loses energy bounces this often in one instant, and then stays: it would never be done.
pub(crate) const LOSSY_BOUNCES: u32 = 8;

/// After this many impacts in one step, a body's lossy ones with dynamic bodies stay too, for the same reason. If its
/// path is then cut short once more, it is cut to nothing.
pub(crate) const LOSSY_IMPACTS: u16 = 16;

/// What lands on a body in a heap changes only its velocity, and not its path, if it weighs up to this many times as much. A heavier one
/// would hitch at each light body that it plows through.
pub(crate) const CAUGHT_MASS: f64 = 2.0;

/// A body that has had this many impacts in a step may be wedged, so it no longer takes the fast path.
pub(crate) const LONE_IMPACTS: u16 = 4;

/// Off the line of two centers, friction and the normal impulse take turns this often.
pub(crate) const FRICTION_ROUNDS: u32 = 4;

/// A friction that takes all sideways speed, however slight the blow.
pub(crate) const GRIP: f64 = 1e30;

/// How often corners are looked at again in one instant. Any that still block are predicted anew.
pub(crate) const CORNER_ROUNDS: u32 = 6;

/// A body that touches more corners than this is in a crowd, and not on a seam.
pub(crate) const SEAM_CORNERS: usize = 8;

/// In sizes of its shape. A path up to this long is searched as one box, which is quicker than a walk.
pub(crate) const SHORT_PATH: f64 = 8.0;

// Turning and curves.

/// As a share of its thickness. A corner of a body that turns dips into a firm solid by at most about this.
pub(crate) const DIP: f64 = 0.25;

/// The same for a body that does not turn, on a solid that does, as a step ends.
pub(crate) const RIDING_DIP: f64 = 0.001;

/// A rider of a turning surface closes on it at twice the speed that one step's chord adds to the tangent. Up to this many times is
/// no impact.
pub(crate) const RIDING_BENDS: f64 = 3.0;

/// In radians. A lone body follows a surface that turns by more in a step in such legs, and not along one chord.
pub(crate) const LONGEST_CHORD: f64 = 0.1;

/// In radians. A body that slides on a face which turns allows for up to this much of that turn in a step.
pub(crate) const MOST_FOLLOWED_TURN: f64 = 0.5;

/// In radians. An arc is made of chords that turn by this much, and so lie within a 20,000th of its radius of it.
pub(crate) const ARC_JOINT: f64 = 0.02;

/// In radians. A body follows a curved contact in straight legs, between which the contact turns by this much, or by more
/// if a step would otherwise need more than this many.
pub(crate) const GLIDE_ANGLE: f64 = 0.02;
pub(crate) const GLIDE_LEGS: f64 = 24.0;

/// Shock propagation settles an island's contacts this many times each at most. Parts that interlock can hold each
/// other up in a circle, which a crush would go round for ever.
pub(crate) const SUPPORTS_PER_CONTACT: usize = 8;

/// A body that ignores one which ignores another is followed this many links far, which bounds the cost of a pair's test.
pub(crate) const MAX_IGNORE_CHAIN: usize = 8;

/// The most steps of conservative advancement in one sweep. What is left is swept as a new impact, out of the body's budget.
pub(crate) const ADVANCES: u32 = 48;

/// The fewest and the most places at which a turning sensor that grazes a body is tested, in one leg.
pub(crate) const SENSOR_SAMPLES: [f64; 2] = [512.0, 16_384.0];

/// In radians. An angle that the game gives a dynamic body at once is tried in parts of this size, so that it crosses no wall.
pub(crate) const TURN_INCREMENT: f64 = 0.1;

// Ways out of solids.

/// The most faces that one way out is made of, the most moves that its search tries, and the most solids that a
/// buried body is dug out through. They bound the cost of a body that has no way out.
pub(crate) const ESCAPE_FACES: usize = 6;
pub(crate) const ESCAPE_TRIES: u32 = 400;
pub(crate) const ESCAPE_LAYERS: u32 = 64;

/// In half diagonals of its bounds. A body whose middle is clear leaves any one solid by less than this, so one that
/// needs more has outgrown its gap.
pub(crate) const ESCAPE_REACH: f64 = 2.0;

/// In tolerances. A body that is less deep in a solid only rests on it, so its way out may not lead through it.
pub(crate) const RESTING_DEPTH: f64 = 4.0;

// Characters.

/// The most turns in one move, so that every move ends. What is left of the move after them is lost.
pub(crate) const MOVE_LEGS: u32 = 64;

/// The most surfaces that hem a character in at one place.
pub(crate) const MOVE_SURFACES: usize = 4;

/// The most times that one move shoves a body. In a narrowing wedge, each shove would call for a smaller one without end.
pub(crate) const MOVE_SHOVES: usize = 10;

/// The most bodies in a row that a move shoves, and the most that it carries. It bounds the cost of a move, and its depth.
pub(crate) const MOVE_BODIES: usize = 256;

/// A closing wedge squeezes a character out at most this many times as fast as it closes. A narrower one crushes, as a
/// player would feel any more as a launch.
pub(crate) const MOVE_SQUIRT: f64 = 4.0;

/// In tolerances. Surfaces this near to each other are met at once, and a floor that near is stood on.
pub(crate) const MOVE_EPSILON: f64 = 4.0;

// Speed alone. These were chosen by measuring, and change no result.

/// The solver's lists have room for this many contacts a body, which is more than a packed crowd has, and for at
/// least this many bodies.
pub(crate) const CONTACTS_PER_BODY: usize = 5;
pub(crate) const LEAST_ROOM: usize = 32;

/// A character lists up to this many solids once for a whole move, and otherwise searches for each cast.
pub(crate) const NEARBY_SOLIDS: usize = 8;

/// With this many short sweeps, one batch query for them all is quicker than a search for each.
pub(crate) const BATCHED_SWEEPS: usize = 8;

/// With this many bodies awake, they no longer fit in the processor's caches, and are visited in the order of their
/// places. They do not go far in a step, so one such order serves several steps.
pub(crate) const PLACE_ORDER_BODIES: usize = 20_000;
pub(crate) const PLACE_ORDER_STEPS: u32 = 8;

/// With fewer bodies than this, all of a world stays in the nearest caches, and impacts are not prefetched.
pub(crate) const PREFETCH_BODIES: usize = 2_000;

/// In bodies, and in impacts: how far ahead a loop prefetches. It is about the time that memory takes to answer.
pub(crate) const PREFETCH_DISTANCE: usize = 16;
pub(crate) const PREFETCH_STAGE: usize = 4;

/// A fixed body that is this many times as long as wide, and whose box meets those of this many like it, is cut into this
/// many slices for the broad phase.
pub(crate) const SLENDER: f64 = 16.0;
pub(crate) const SLENDER_CROWD: usize = 4;
pub(crate) const SLICES: u32 = 32;

/// Up to this many boxes are quicker to test one by one than to look up in a grid.
pub(crate) const FEW_BOXES: usize = 8;

/// A grid's cells grow until those in use hold this many boxes each: a node then tests several for the price of one.
/// Fuller ones overflow more often, and in a large world each overflow is a wait for memory.
pub(crate) const BOXES_PER_CELL: f32 = 1.7;

/// They grow no fuller than this to get a bucket each.
pub(crate) const MOST_BOXES_PER_CELL: f32 = 3.2;

/// A cell is at least this many times as long as the middling box, so that boxes which swell a little stay put.
pub(crate) const CELL_HEADROOM: f32 = 1.5;

/// A small crowd that shifts about gains and loses this many overflows, which is no reason for a new plan.
pub(crate) const FREE_OVERFLOWS: usize = 32;

/// The range of cell sizes, in the world's unit. The least keeps the farthest cell's number under 2⁵¹.
pub(crate) const CELL_SIZES: [f32; 2] = [1e-4, 1e12];
