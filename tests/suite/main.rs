//! Every integration test, in one binary because each binary links Bevy again.

mod balls;
mod cli;
mod collision;
mod determinism;
mod docs;
mod dragging;
mod energy;
mod flippers;
mod free_places;
mod games;
mod input;
mod level_errors;
mod level_files;
mod parts;
mod promise;
mod reloading;
mod rig;
mod seat;
mod skills;
mod surfaces;
mod systems;
