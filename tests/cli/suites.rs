//! The project's own scenes.

use std::process::Command;

use crate::support::{BREADBIN, Outcome, repository};

#[track_caller]
fn scenes_pass(arguments: &[&str]) {
    let outcome = Outcome::of(Command::new(BREADBIN).arg("test").args(arguments).current_dir(repository()));
    let report: Vec<_> = outcome.stdout.lines().filter(|line| !line.starts_with("ok ")).collect();
    assert_eq!(outcome.status, 0, "\n{}\n{}", report.join("\n"), outcome.stderr);
}

#[test]
fn tests_unoptimised() {
    scenes_pass(&["tests", "-O0"]);
}

#[test]
fn tests_for_speed() {
    scenes_pass(&["tests", "-O2"]);
}

#[test]
fn tests_for_size() {
    scenes_pass(&["tests", "-Os"]);
}

#[test]
fn examples() {
    scenes_pass(&["examples"]);
}
