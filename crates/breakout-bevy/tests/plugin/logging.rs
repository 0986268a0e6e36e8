//! Keeps what the plugin logs.

use std::cell::RefCell;

use crate::support::*;

thread_local! {
    static WARNINGS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

struct Capture;

impl log::Log for Capture {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        WARNINGS.with_borrow_mut(|warnings| warnings.push(record.args().to_string()));
    }

    fn flush(&self) {}
}

/// An app whose systems run on this thread, where their warnings are kept.
pub fn logging_app() -> App {
    log::set_logger(&Capture).ok();
    log::set_max_level(log::LevelFilter::Warn);
    let mut app = app();
    app.edit_schedule(FixedPostUpdate, |schedule| {
        schedule.set_executor(bevy_ecs::schedule::SingleThreadedExecutor::new());
    });
    app
}

#[track_caller]
pub fn assert_one_warning(words: &[&str]) {
    let warnings = warnings();
    assert!(
        warnings.len() == 1 && words.iter().all(|word| warnings[0].contains(word)),
        "{words:?} in {warnings:?}"
    );
}

/// Those since the last call.
pub fn warnings() -> Vec<String> {
    WARNINGS.take()
}
