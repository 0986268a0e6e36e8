//! Adding, changing and finding joints.

use alloc::vec::Vec;

use glam::Vec2;

use super::World;
use super::joint_view::JointRef;
use super::needed::Needed;
use crate::bodies::Bodies;
use crate::body::BodyId;
use crate::error::{Error, Result, check_range, check_vector};
use crate::joint::{Joint, JointId, JointKind, Memory, Record, Tether};
use crate::math::limits::{MAX_COORDINATE, MAX_SIZE, MAX_SPEED};

/// A rope that a segment crosses.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RopeHit {
    /// The rope.
    pub joint: JointId,
    /// How far along the segment they cross, from 0 to 1.
    pub fraction: f32,
    /// Where they cross.
    pub point: Vec2,
}

impl World {
    /// Adds a joint, and wakes its bodies. When either of them is removed or breaks, the joint is removed too, with no event.
    ///
    /// A joint on an attached body acts on its root. It moves only dynamic bodies, sensors too, and characters, in their
    /// own moves. It does nothing while both of its ends are in one family.
    pub fn add_joint(&mut self, joint: Joint) -> Result<JointId> {
        let record =
            Record { joint: place(&self.bodies, joint)?, memory: Memory::default(), is_tether: false };
        let slot = self.joints.add(&mut self.bodies, &mut self.passes, record)?;
        Ok(self.joints.id(slot))
    }

    /// Removes a joint, and wakes its bodies.
    pub fn remove_joint(&mut self, id: JointId) -> Result<()> {
        let slot = self.joints.slot(id)?;
        self.joints.remove(&mut self.bodies, &mut self.passes, slot);
        Ok(())
    }

    /// Changes any setting of a joint, which wakes its bodies. `change` is given its description.
    ///
    /// ```
    /// # use breakout_core::{Body, Joint, Shape, World};
    /// # let mut world = World::new();
    /// # let hero = world.add(Body::dynamic(Shape::circle(8.0)).at([0.0, 200.0]))?;
    /// let rope = world.add_joint(Joint::rope(None, hero, [0.0, 0.0], [0.0, 200.0]))?;
    /// world.edit_joint(rope, |rope| rope.length(195.0))?;
    /// world.step(1.0 / 60.0)?;
    /// assert!((world.joint(rope)?.length() - 195.0).abs() < 0.01);
    /// # Ok::<(), breakout_core::Error>(())
    /// ```
    pub fn edit_joint(&mut self, id: JointId, change: impl FnOnce(Joint) -> Joint) -> Result<()> {
        let slot = self.joints.slot(id)?;
        let old = *self.joints.get(slot);
        let joint = place(&self.bodies, change(old.joint))?;
        if joint != old.joint {
            let is_same = (joint.kind, joint.ends, joint.reference)
                == (old.joint.kind, old.joint.ends, old.joint.reference);
            let record = if is_same {
                Record { joint, ..old }
            } else {
                Record { joint, memory: Memory::default(), is_tether: false }
            };
            self.joints.replace(&mut self.bodies, &mut self.passes, slot, Some(record));
        }
        Ok(())
    }

    /// Sets the point of the world that a [drag](Joint::drag) draws its body to.
    pub fn drag_to(&mut self, id: JointId, point: impl Into<Vec2>) -> Result<()> {
        let point = check_vector("the point of a drag", point.into(), MAX_COORDINATE)?.as_dvec2();
        if self.joint(id)?.kind() != JointKind::Drag {
            return Err(Error::Unsuited { field: "a point to drag to", needed: "a joint that drags" });
        }
        self.edit_joint(id, |drag| Joint { anchors: [point, drag.anchors[1]], ..drag })
    }

    /// Whether a handle's joint is still there.
    pub fn contains_joint(&self, id: JointId) -> bool {
        self.joints.slot(id).is_ok()
    }

    /// A joint, for reading.
    pub fn joint(&self, id: JointId) -> Result<JointRef<'_>> {
        Ok(JointRef::new(self, self.joints.slot(id)?))
    }

    /// All its joints, in the order of their handles.
    pub fn joints(&self) -> impl Iterator<Item = JointRef<'_>> {
        self.joints.iter().map(|(slot, _)| JointRef::new(self, slot))
    }

    /// Ties a dynamic body to a point or to another body, or with `None` frees it. A body has one tether of its own, and any
    /// number may be tied to it. It is a [rope](Joint::rope) like any other, and is among the body's joints.
    pub fn set_tether(&mut self, id: BodyId, tether: impl Into<Option<Tether>>) -> Result<()> {
        let old = self.tether_of(self.slot_for("a tether", id, Needed::TETHERED)?);
        let Some(tether) = tether.into() else {
            return old.map_or(Ok(()), |old| self.remove_joint(self.joints.id(old)));
        };
        check_range("the length of a tether", tether.length(), 0.0, MAX_SIZE)?;
        check_vector("the point of a tether", tether.point().unwrap_or_default(), MAX_COORDINATE)?;
        let mut record = Record {
            joint: place(&self.bodies, tether.rope_for(id))?,
            memory: Memory::default(),
            is_tether: true,
        };
        match old.map(|slot| (slot, self.joints.get(slot))) {
            None => _ = self.joints.add(&mut self.bodies, &mut self.passes, record)?,
            Some((_, old)) if Tether::of(&old.joint) == tether => {}
            Some((slot, old)) => {
                if old.joint.ends == record.joint.ends {
                    record = Record {
                        joint: Joint {
                            anchors: record.joint.anchors,
                            length: record.joint.length,
                            ..old.joint
                        },
                        ..*old
                    };
                }
                self.joints.replace(&mut self.bodies, &mut self.passes, slot, Some(record));
            }
        }
        Ok(())
    }

    pub(super) fn tether_of(&self, body: u32) -> Option<u32> {
        let is_its = |record: &Record| record.is_tether && record.joint.slots()[1] == Some(body);
        self.joints.partners(body).map(|(slot, _)| slot).find(|&slot| is_its(self.joints.get(slot)))
    }

    /// Replaces the contents of `hits` with the [ropes](Joint::rope) that the segment from `from` to `from + by` crosses, nearest
    /// first and then by handle. To cut one, call [`remove_joint`](Self::remove_joint).
    ///
    /// A rope counts as the straight line between its anchors, even when it is slack. Rods and springs are not found. It takes time
    /// in proportion to the world's joints.
    pub fn cast_ropes(
        &self,
        from: impl Into<Vec2>,
        by: impl Into<Vec2>,
        hits: &mut Vec<RopeHit>,
    ) -> Result<()> {
        let from = check_vector("the start of a cast", from.into(), MAX_COORDINATE)?.as_dvec2();
        let by = check_vector("the path of a cast", by.into(), MAX_SPEED)?.as_dvec2();
        hits.clear();
        for (slot, record) in self.joints.iter().filter(|(_, record)| record.joint.kind == JointKind::Rope) {
            let [start, end] = record.joint.points(&self.bodies);
            let [fraction, along] =
                [end - start, by].map(|way| (start - from).perp_dot(way) / by.perp_dot(end - start));
            if (0.0..=1.0).contains(&fraction) && (0.0..=1.0).contains(&along) {
                hits.push(RopeHit {
                    joint: self.joints.id(slot),
                    fraction: fraction as f32 + 0.0,
                    point: (from + by * fraction).as_vec2(),
                });
            }
        }
        hits.sort_unstable_by_key(|hit| (hit.fraction.to_bits(), hit.joint));
        Ok(())
    }
}

/// Checks a joint, and gives it what it takes from its bodies.
pub(super) fn place(bodies: &Bodies, joint: Joint) -> Result<Joint> {
    joint.validate()?;
    joint.ends.into_iter().flatten().try_for_each(|id| bodies.slot(id).map(drop))?;
    if let [Some(slot), Some(other)] = joint.slots()
        && slot == other
    {
        return Err(Error::Cycle { action: "a joint", slot });
    }
    let placed = joint.placed(bodies);
    placed.validate().map(|()| placed)
}
