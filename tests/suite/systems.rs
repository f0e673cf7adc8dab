//! Each of the five systems alone, and their order.

use bevy::{
    ecs::{schedule::ScheduleLabel, system::RunSystemOnce},
    math::{DVec2, dvec2},
    prelude::*,
};
use pinball::{lab::Machine, level::Level, physics::*};

use crate::rig::{RADIUS, Rig, assert_at, assert_near};

fn run<M>(rig: &mut Rig, system: impl IntoSystem<(), (), M>) {
    rig.0.world_mut().run_system_once(system).unwrap();
}

fn touch_floor(rig: &mut Rig, ball: Entity) -> Entity {
    let wall = rig.spawn(());
    let contact = Contact::new(ball, wall, DVec2::NEG_Y, Surface::frictionless(0.46));
    rig.0.world_mut().resource_mut::<Contacts>().list.push(contact);
    wall
}

#[test]
fn mouse_smoothing_keeps_four_fifths_in_a_sixtieth_of_a_second() {
    let mut rig = Rig::new();
    rig.settings().tick_rate = 60.0;
    let held = rig.spawn((Ball::default(), Dragging::default(), Velocity::new(0.0, 100.0)));
    let free = rig.ball([50.0, 50.0], [1.0, 2.0]);
    rig.0.world_mut().resource_mut::<Controls>().pointer = dvec2(10.0, 0.0);

    run(&mut rig, mouse_smoothing);

    assert_eq!(rig.position(held), dvec2(10.0, 0.0));
    assert_at(rig.velocity(held), [600.0 / 5.0, 80.0], 1e-9);
    assert_eq!((rig.position(free), rig.velocity(free)), (dvec2(50.0, 50.0), dvec2(1.0, 2.0)));
}

#[test]
fn mouse_smoothing_decays_alike_at_every_tick_rate() {
    for ticks in [3, 24, 100, 1000] {
        let mut rig = Rig::new();
        rig.settings().tick_rate = f64::from(ticks * 10);
        let ball = rig.spawn((Ball::default(), Dragging::default(), Velocity::new(1000.0, 0.0)));
        rig.tick(ticks);
        assert_near(rig.velocity(ball).x, 1000.0 * libm::pow(0.8, 6.0), 1e-6);
    }
}

#[test]
fn gravity_changes_only_the_velocity_of_free_balls() {
    let mut rig = Rig::new();
    let free = rig.ball([5.0, 6.0], [7.0, 8.0]);
    let held = rig.spawn((Ball::default(), Dragging::default()));

    run(&mut rig, gravity);

    assert_at(rig.velocity(free), [7.0, 9.11], 1e-12);
    assert_eq!(rig.position(free), dvec2(5.0, 6.0));
    assert_eq!(rig.velocity(held), DVec2::ZERO);
}

#[test]
fn speed_limit_cuts_the_speed_and_keeps_the_direction() {
    let mut rig = Rig::new();
    let fast = rig.ball([0.0, 0.0], [30_000.0, -40_000.0]);
    let slow = rig.ball([99.0, 0.0], [3.0, 4.0]);

    run(&mut rig, speed_limit);

    assert_at(rig.velocity(fast), [7200.0, -9600.0], 1e-9);
    assert_eq!(rig.position(fast), DVec2::ZERO);
    assert_eq!(rig.velocity(slow), dvec2(3.0, 4.0));
}

#[test]
fn segment_collision_stops_at_the_earliest_contact_and_records_it() {
    let mut rig = Rig::new();
    let ball = rig.ball([0.0, 0.0], [0.0, 100_000.0]);
    rig.spawn(Wall::new([[-50.0, 80.0], [50.0, 80.0]]));
    let near = rig.spawn(Wall::new([[-50.0, 53.5], [50.0, 53.5]]));

    run(&mut rig, segment_collision);

    assert_at(rig.position(ball), [0.0, 40.0], 1e-9);
    assert_eq!(rig.velocity(ball), dvec2(0.0, 100_000.0));
    let contacts = rig.0.world().resource::<Contacts>();
    assert_eq!(contacts.list, [Contact::new(ball, near, DVec2::NEG_Y, Surface::default())]);
    assert_near(contacts.when, 0.4, 1e-12);
}

#[test]
fn segment_collision_moves_a_ball_the_whole_way_when_nothing_is_in_it() {
    let mut rig = Rig::new();
    let ball = rig.ball([0.0, 0.0], [3000.0, 4000.0]);

    run(&mut rig, segment_collision);

    assert_at(rig.position(ball), [3.0, 4.0], 1e-12);
    assert_eq!(rig.0.world().resource::<Contacts>().list, []);
}

#[test]
fn reflection_turns_a_contact_into_a_bounce_and_a_hit() {
    let mut rig = Rig::new();
    let ball = rig.ball([0.0, 0.0], [30.0, 1000.0]);
    let wall = touch_floor(&mut rig, ball);

    run(&mut rig, reflection);

    assert_at(rig.velocity(ball), [30.0, -460.0], 1e-9);
    assert_eq!(rig.position(ball), DVec2::ZERO);
    let hits: Vec<_> = rig.hits().map(|hit| (hit.ball, hit.other, hit.point, hit.speed)).collect();
    assert_eq!(hits, [(ball, wall, dvec2(0.0, RADIUS), 1000.0)]);
}

#[test]
fn reflection_lets_a_leaving_ball_go_and_rests_a_slow_one() {
    for (before, after) in [(-200.0, -200.0), (4.9, 0.0)] {
        let mut rig = Rig::new();
        let ball = rig.ball([0.0, 0.0], [30.0, before]);
        touch_floor(&mut rig, ball);

        run(&mut rig, reflection);

        assert_eq!(rig.velocity(ball), dvec2(30.0, after));
        assert_eq!(rig.hits().count(), 0);
    }
}

#[test]
fn the_five_systems_run_in_their_order() {
    let five = ["mouse_smoothing", "gravity", "speed_limit", "segment_collision", "reflection"];
    let mut rig = Rig::new();
    for (label, expected) in [(Tick.intern(), &five[..]), (Rebound.intern(), &five[3..])] {
        rig.0.world_mut().schedule_scope(label, |world, schedule| {
            schedule.initialize(world).unwrap();
            let names = schedule
                .systems()
                .unwrap()
                .map(|(_, system)| system.name().shortname().to_string());
            assert_eq!(
                names.filter(|name| five.contains(&name.as_str())).collect::<Vec<_>>(),
                expected
            );
        });
    }
}

#[test]
fn the_limit_comes_after_gravity_and_before_the_move() {
    let mut rig = Rig::new();
    let ball = rig.ball([0.0, 0.0], [0.0, 12_000.0]);
    rig.tick(1);
    assert_at(rig.position(ball), [0.0, 12.0], 1e-12);
    assert_at(rig.velocity(ball), [0.0, 12_000.0], 1e-9);
}

#[test]
fn classic_matches_the_original_sketch() {
    let mut machine = Machine::new(&Level::load("classic").unwrap());
    machine.run(10.0 / 60.0);
    assert_at(machine.ball().unwrap().position, [150.0, 66.5], 1e-9);
    machine.run(23.0 / 60.0);
    assert_at(machine.ball().unwrap().position, [150.0, 218.3], 1e-9);

    machine.tick();
    assert_near(machine.messages::<Hit>().next().unwrap().speed, 612.0, 1e-9);
    assert_at(machine.ball().unwrap().velocity, [0.0, -281.52], 1e-9);

    machine.run(3.0);
    assert_at(machine.ball().unwrap().position, [150.0, 225.0], 1e-9);
    assert_eq!(machine.ball().unwrap().velocity, DVec2::ZERO);
}
