//! Hands a step's events to the game.

use bevy_app::App;
use bevy_ecs::prelude::*;
use breakout_core::{Break, Crossing, Crush, Event as CoreEvent, Notice, Touching};

use crate::events::*;
use crate::owners::Owners;

/// The last step's events, in time order, until they are sent.
#[derive(Resource, Default)]
pub(crate) struct Reports(Vec<Report>);

macro_rules! reports {
    ($($event:ident),*) => {
        enum Report {
            $($event($event),)*
        }

        pub(crate) fn add_messages(app: &mut App) {
            $(app.add_message::<$event>();)*
        }

        impl Report {
            fn send(&self, world: &mut World) {
                match *self {
                    $(Self::$event(event) => {
                        world.write_message(event);
                        world.trigger(event);
                    })*
                }
            }
        }
    };
}

reports!(Hit, Broken, SensorEntered, SensorLeft, Touched, Parted, Crushed, Wedged, Stalled, Limited);

impl Reports {
    pub fn collect(&mut self, events: breakout_core::Events, owners: &Owners) {
        self.0.clear();
        self.0.extend(events.filter_map(|event| report_of(event, owners)));
    }
}

pub(crate) fn hit_of(hit: breakout_core::Hit, owners: &Owners) -> Hit {
    let breakout_core::Hit { time, a, b, point, normal, speed, impulse, .. } = hit;
    Hit { time, a: owners.party(a), b: owners.party(b), point, normal, speed, impulse }
}

fn report_of(event: CoreEvent, owners: &Owners) -> Option<Report> {
    let name = |party| owners.party(party);
    Some(match event {
        CoreEvent::Hit(hit) => Report::Hit(hit_of(hit, owners)),
        CoreEvent::Broken(Break { time, body, by, position, .. }) => {
            Report::Broken(Broken { time, body: name(body), by: name(by), position })
        }
        CoreEvent::Entered(Crossing { time, sensor, body, point, .. }) => {
            Report::SensorEntered(SensorEntered { time, sensor: name(sensor), body: name(body), point })
        }
        CoreEvent::Left(Crossing { time, sensor, body, point, .. }) => {
            Report::SensorLeft(SensorLeft { time, sensor: name(sensor), body: name(body), point })
        }
        CoreEvent::Touched(Touching { time, body, other, .. }) => {
            Report::Touched(Touched { time, body: name(body), other: name(other) })
        }
        CoreEvent::Parted(Touching { time, body, other, .. }) => {
            Report::Parted(Parted { time, body: name(body), other: name(other) })
        }
        CoreEvent::Crushed(Crush { time, body, by, .. }) => {
            Report::Crushed(Crushed { time, body: name(body), by: name(by) })
        }
        CoreEvent::Wedged(Notice { time, body, .. }) => Report::Wedged(Wedged { time, body: name(body) }),
        CoreEvent::Stalled(Notice { time, body, .. }) => Report::Stalled(Stalled { time, body: name(body) }),
        CoreEvent::Limited(Notice { time, body, .. }) => Report::Limited(Limited { time, body: name(body) }),
        _ => return None,
    })
}

/// Each observer's commands take effect before the next event.
pub(crate) fn send_reports(world: &mut World) {
    let mut reports = std::mem::take(&mut world.resource_mut::<Reports>().0);
    for report in reports.drain(..) {
        report.send(world);
        world.flush();
        if let Report::Hit(hit) = report {
            world.trigger(hit.swapped());
            world.flush();
        }
    }
    world.resource_mut::<Reports>().0 = reports;
}
