//! Installing breadbin.

use std::process::Command;

use serde_json::Value;

use crate::support::repository;

/// `cargo install --git URL` refuses a repository in which several packages have binaries.
#[test]
fn the_workspace_has_one_binary() {
    let arguments = ["metadata", "--no-deps", "--offline", "--format-version=1"];
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(repository()).output().unwrap();
    let metadata: Value = serde_json::from_slice(&output.stdout).unwrap();
    let binaries: Vec<_> = metadata["packages"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|package| package["targets"].as_array().unwrap())
        .filter(|target| target["kind"][0] == "bin")
        .map(|target| &target["name"])
        .collect();
    assert_eq!(binaries, ["breadbin"]);
}
