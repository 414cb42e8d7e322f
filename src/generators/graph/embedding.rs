//! Which doors have to be stairs, and in what order the others leave each room.
//!
//! Both are settled block by block, a block being what stays together when any one room is taken out.

use super::network::{Link, Network, around, spread};
use super::planar::{self, Rotations};
use crate::graph::Areas;
use crate::rng::Rng;
use crate::slices::pause;

/// How many edges may be walked by tests of one block's links, in the search for fewer stairs.
const STAIRS_WORK: usize = 400_000;
const MOST_ORDERS: usize = 40;
/// How many drawings of a block are compared.
const DRAWINGS: usize = 8;

struct Block {
    /// By their places among all.
    rooms: Vec<usize>,
    /// Each with its ends among `rooms`.
    links: Vec<(usize, [usize; 2])>,
}

impl Block {
    fn edges(&self) -> Vec<[usize; 2]> {
        self.links.iter().map(|link| link.1).collect()
    }
}

/// A link that is not in a spanning tree shares a block with the tree's links on its loop.
fn blocks(rooms: usize, links: &[Link]) -> Vec<Block> {
    let around = around(rooms, links);
    let mut is_marked = vec![false; rooms];
    let mut climbs = vec![(0, None); rooms];
    for first in 0..rooms {
        if !is_marked[first] {
            for (rank, (room, link)) in spread(first, links, &around, &mut is_marked).into_iter().enumerate() {
                climbs[room] = (rank, link);
            }
        }
    }
    let mut areas = Areas::new(links.len());
    for (index, link) in links.iter().enumerate() {
        let [mut a, mut b] = link.rooms;
        while a != b {
            let later = if climbs[a].0 > climbs[b].0 { &mut a } else { &mut b };
            let up = climbs[*later].1.expect("only the first of a part has no link to climb");
            areas.join(index as u32, up as u32);
            *later = links[up].beyond(*later);
        }
    }
    let mut blocks: Vec<Block> = links.iter().map(|_| Block { rooms: Vec::new(), links: Vec::new() }).collect();
    for (index, link) in links.iter().enumerate() {
        let block = &mut blocks[areas.root(index as u32) as usize];
        let ends = link.rooms.map(|room| {
            block.rooms.iter().position(|&own| own == room).unwrap_or_else(|| {
                block.rooms.push(room);
                block.rooms.len() - 1
            })
        });
        block.links.push((index, ends));
    }
    blocks.retain(|block| !block.links.is_empty());
    blocks
}

/// The links that can be drawn together with no crossing, with as many doors as it can find.
pub async fn flat_links(rooms: usize, links: Vec<Link>, rng: &mut Rng) -> Vec<Link> {
    let mut is_flat = vec![true; links.len()];
    for mut block in blocks(rooms, &links) {
        if planar::rotations(block.rooms.len(), &block.edges()).is_some() {
            continue;
        }
        let doors = |left_out: &Vec<usize>| left_out.iter().map(|&link| links[link].doors.len()).sum::<usize>();
        let mut fewest: Option<Vec<usize>> = None;
        let mut work = 0;
        for _ in 0..MOST_ORDERS {
            rng.shuffle(&mut block.links);
            let left_out = leave_out(&block, &mut work).await;
            fewest = fewest.into_iter().chain([left_out]).min_by_key(doors);
            if work > STAIRS_WORK || fewest.as_ref().map(doors) == Some(1) {
                break;
            }
        }
        fewest.into_iter().flatten().for_each(|link| is_flat[link] = false);
    }
    links.into_iter().zip(is_flat).filter_map(|(link, is_flat)| is_flat.then_some(link)).collect()
}

/// Adds a block's links in their order, and returns those that would cross.
async fn leave_out(block: &Block, work: &mut usize) -> Vec<usize> {
    let rooms = block.rooms.len();
    let mut joined = Areas::new(rooms);
    let mut kept = Vec::new();
    let mut left_out = Vec::new();
    for &(link, ends @ [a, b]) in &block.links {
        kept.push(ends);
        if joined.join(a as u32, b as u32) {
            continue;
        }
        if kept.len() > 3 * rooms - 6 || planar::rotations(rooms, &kept).is_none() {
            kept.pop();
            left_out.push(link);
        }
        *work += kept.len();
        if *work % 8000 < kept.len() {
            pause().await;
        }
    }
    left_out
}

/// Each face, as its corners: a node, and the place in its rotation of the edge after the corner.
fn faces(edges: &[[usize; 2]], rotations: &Rotations) -> Vec<Vec<(usize, usize)>> {
    let mut is_walked: Vec<Vec<bool>> = rotations.iter().map(|edges| vec![false; edges.len()]).collect();
    let mut faces = Vec::new();
    for first in 0..rotations.len() {
        for place in 0..rotations[first].len() {
            let (mut node, mut place) = (first, place);
            let mut face = Vec::new();
            while !std::mem::replace(&mut is_walked[node][place], true) {
                face.push((node, place));
                let edge = rotations[node][place];
                node = edges[edge][usize::from(edges[edge][0] == node)];
                let arrival =
                    rotations[node].iter().position(|&own| own == edge).expect("an edge is at both of its ends");
                place = (arrival + 1) % rotations[node].len();
            }
            faces.extend((!face.is_empty()).then_some(face));
        }
    }
    faces
}

/// The order of the links around each room of a connected, planar network, and a room on the outside, where its own order
/// begins. What hangs on a block is put outside that wherever it can be.
pub fn arrange(network: &Network, rng: &mut Rng) -> (Rotations, usize) {
    let rooms = network.sizes.len();
    let around = network.around();
    let mut all = vec![Vec::new(); rooms];
    let mut blocks = blocks(rooms, &network.links);
    rng.shuffle(&mut blocks);
    for mut block in blocks {
        if let [(link, _)] = block.links[..] {
            block.rooms.iter().for_each(|&room| all[room].push(link));
            continue;
        }
        let mut is_marked = vec![false; rooms];
        block.rooms.iter().for_each(|&room| is_marked[room] = true);
        let weights: Vec<usize> =
            block.rooms.iter().map(|&room| spread(room, &network.links, &around, &mut is_marked).len()).collect();
        let mut best = (i64::MAX, Vec::new());
        for _ in 0..if block.links.len() > block.rooms.len() { DRAWINGS } else { 1 } {
            rng.shuffle(&mut block.links);
            let drawing = draw(&block, &weights);
            best = if drawing.0 < best.0 { drawing } else { best };
        }
        for (&room, own) in block.rooms.iter().zip(best.1) {
            all[room].extend(own);
        }
    }
    let edges: Vec<[usize; 2]> = network.links.iter().map(|link| link.rooms).collect();
    let outside = faces(&edges, &all).into_iter().max_by_key(Vec::len);
    let (room, place) = outside.map_or((0, 0), |face| *rng.pick(&face));
    all[room].rotate_left(place);
    (all, room)
}

/// How cramped a block would be, and its rooms' links, each beginning at the corner with the most space.
fn draw(block: &Block, weights: &[usize]) -> (i64, Rotations) {
    let edges = block.edges();
    let mut rotations = planar::rotations(block.rooms.len(), &edges).expect("the links that cross were left out");
    let mut faces = faces(&edges, &rotations);
    let held = |face: &Vec<(usize, usize)>| face.iter().map(|&(room, _)| weights[room]).sum::<usize>();
    faces.sort_by_cached_key(|face| -(held(face) as i32));
    faces[1..].sort_by_cached_key(|face| -(face.len() as i32));
    let mut is_turned = vec![false; block.rooms.len()];
    for &(room, place) in faces.iter().flatten() {
        if !std::mem::replace(&mut is_turned[room], true) {
            rotations[room].rotate_left(place);
        }
    }
    rotations.iter_mut().flatten().for_each(|edge| *edge = block.links[*edge].0);
    (-(held(&faces[0]) as i64), rotations)
}
