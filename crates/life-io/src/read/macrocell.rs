//! Macrocell: a quadtree with a node per line, each naming earlier lines as its children.

use life_core::internal::MACROCELL_CENTRE;
use life_core::internal::text::quoted;
use life_core::tree::{NodeId, Square, TreeBuilder};
use life_core::{ErrorKind, Result};

use super::draft::Draft;
use super::lines::{is_comment, is_markup};
use super::tags::tagged;
use super::text::{Place, Text, shown};
use crate::document::Document;

/// A node of level *n* is 2^*n* cells wide, and a leaf is 8.
const LEAF_LEVEL: u32 = 3;

#[derive(Clone, Copy, Default)]
struct Node {
    level: u32,
    /// The cells of a node of level 3 or less, at the top left of an 8×8 leaf.
    bits: u64,
    /// A node of level 3 or more, unless it is empty.
    id: Option<NodeId>,
    has_parent: bool,
}

pub(super) fn read(text: &mut Text<'_>, mut draft: Draft<'_>) -> Result<Document> {
    let mut tree = draft.tree();
    let mut nodes: Vec<Node> = Vec::new();
    let mut has_timeline = false;
    text.skip_while(|byte| byte.is_ascii_whitespace())?;
    // The line that starts with `[M2]` only names the program that wrote the file.
    text.take_line()?;
    let mut last_place = text.place();
    // Only a branch shows by itself that its line is complete.
    let mut ends_in_branch = false;
    loop {
        text.skip_while(|byte| byte.is_ascii_whitespace())?;
        let place = text.place();
        let Some(line) = text.take_line()? else { break };
        let line = line.trim();
        match tagged(line) {
            Some(('R' | 'r', rule)) => draft.set_rule(rule, place.right(3))?,
            Some(('G' | 'g', generation)) => draft.set_generation(generation, place)?,
            _ if line.starts_with("#FRAME") => {
                draft.count_as_comment(line, place)?;
                has_timeline = true;
            }
            _ if is_comment(line) || is_markup(line) => draft.comment(line, place)?,
            _ => {
                let is_leaf = line.starts_with(['.', '*', '$']);
                let node = if is_leaf {
                    node_from_bits(LEAF_LEVEL, parse_leaf(line, place)?, &mut tree, place)?
                } else {
                    parse_branch(line, place, &mut nodes, &mut tree, &mut draft)?
                };
                ends_in_branch = !is_leaf;
                draft.check_memory(size_of_val(&nodes[..]), place)?;
                nodes.try_reserve(1).map_err(|error| place.error(ErrorKind::MemoryLimit, error))?;
                nodes.push(node);
                last_place = place;
            }
        }
    }

    if !ends_in_branch && text.place().column > 1 {
        let cause = "the file is cut off: it ends inside a comment or a leaf, with no line break";
        return Err(text.place().invalid(cause));
    }
    let mut root = nodes.pop().unwrap_or_default();
    // Each frame of a timeline is a root of its own. The last node is still the pattern.
    if !has_timeline && nodes.iter().any(|node| !node.has_parent) {
        let cause = "the file is cut off: some nodes are not under the last one, which is the root";
        return Err(last_place.invalid(cause));
    }
    if let 1..LEAF_LEVEL = root.level {
        // A root that is smaller than a leaf goes in the middle of one.
        let margin = 4 - (1 << (root.level - 1));
        root =
            node_from_bits(LEAF_LEVEL, root.bits << (8 * margin + margin), &mut tree, last_place)?;
    }
    drop(nodes);
    draft.finish(tree.finish(root.id, MACROCELL_CENTRE).map_err(|error| last_place.locate(error))?)
}

/// A node of a leaf's size or less. The tree takes only whole leaves.
fn node_from_bits(level: u32, bits: u64, tree: &mut TreeBuilder, place: Place) -> Result<Node> {
    let id = if level == LEAF_LEVEL {
        tree.add(Square::Leaf(bits)).map_err(|error| place.locate(error))?
    } else {
        None
    };
    Ok(Node { level, bits, id, has_parent: false })
}

fn parse_leaf(line: &str, place: Place) -> Result<u64> {
    let (mut x, mut y) = (0, 0);
    let mut bits = 0;
    for (column, byte) in line.bytes().enumerate() {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                bits |= u64::from(byte == b'*') << (8 * y + x);
                x += 1;
            }
            b'.' | b'*' => return Err(place.right(column).invalid("a leaf is larger than 8x8")),
            _ => {
                return Err(place
                    .right(column)
                    .invalid(format!("unexpected {} in a leaf", shown(byte))));
            }
        }
    }
    Ok(bits)
}

/// `level nw ne sw se`. At level 1 the four are cell states, and above it line numbers of nodes.
fn parse_branch(
    line: &str,
    place: Place,
    nodes: &mut [Node],
    tree: &mut TreeBuilder,
    draft: &mut Draft<'_>,
) -> Result<Node> {
    let numbers: Result<Vec<u32>, _> = line.split_whitespace().take(6).map(str::parse).collect();
    let Ok(&[level @ (1..), nw, ne, sw, se]) = numbers.as_deref() else {
        return Err(place
            .invalid(format!("expected a leaf, or a level and four nodes, not {}", quoted(line))));
    };
    let mut children = [Node::default(); 4];
    for (child, number) in children.iter_mut().zip([nw, ne, sw, se]) {
        if level == 1 {
            child.bits = draft.is_alive(number, place)?.into();
        } else if number > 0 {
            let undefined = || place.invalid(format!("node {number} is not defined yet"));
            let node = nodes.get_mut(number as usize - 1).ok_or_else(undefined)?;
            if node.level != level - 1 {
                let cause = format!(
                    "node {number} has level {}, and cannot be a child at level {level}",
                    node.level
                );
                return Err(place.invalid(cause));
            }
            node.has_parent = true;
            *child = *node;
        }
    }
    if level <= LEAF_LEVEL {
        let half = 1 << (level - 1);
        let [nw, ne, sw, se] = children.map(|child| child.bits);
        let north = nw | ne << half;
        let south = sw | se << half;
        let bits = north | south << (8 * half);
        return node_from_bits(level, bits, tree, place);
    }
    let id = tree.add(Square::Branch { level, children: children.map(|child| child.id) });
    Ok(Node { level, id: id.map_err(|error| place.locate(error))?, ..Node::default() })
}
