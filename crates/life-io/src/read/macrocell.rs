//! Reads the macrocell format: a quadtree with one node per line, in which each node refers to its
//! children by their 1-based index among the earlier nodes.

use life_core::internal::MACROCELL_CENTRE;
use life_core::internal::text::quoted;
use life_core::tree::{NodeId, Square, TreeBuilder};
use life_core::{ErrorKind, Result};

use super::draft::Draft;
use super::lines::{is_comment, is_markup};
use super::tags::tagged;
use super::text::{Location, Text, format_byte};
use crate::document::Document;

/// Level of a leaf node, which is 8×8 cells. A node of level *n* is 2^*n* cells wide.
const LEAF_LEVEL: u32 = 3;

#[derive(Clone, Copy, Default)]
struct Node {
    level: u32,
    /// The node's cells, if it is at most 8×8 (level 3 or less). They are stored in the top-left
    /// corner of an 8×8 bitmap.
    bits: u64,
    /// The node's ID in the quadtree being built, or `None` if the node is empty or smaller than
    /// 8×8 (level 3).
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
    let mut last_location = text.location();
    // Whether the last node read was a branch, written as `level nw ne sw se`. This is used to
    // detect a truncated file. A leaf or comment still looks valid when cut short, so it must end
    // with a line break. A branch need not, because it fails to parse if a number is missing.
    let mut ends_in_branch = false;
    loop {
        text.skip_while(|byte| byte.is_ascii_whitespace())?;
        let location = text.location();
        let Some(line) = text.take_line()? else { break };
        let line = line.trim();
        match tagged(line) {
            Some(('R' | 'r', rule)) => draft.set_rule(rule, location.right(3))?,
            Some(('G' | 'g', generation)) => draft.set_generation(generation, location)?,
            _ if line.starts_with("#FRAME") => {
                draft.count_as_comment(line, location)?;
                has_timeline = true;
            }
            _ if is_comment(line) || is_markup(line) => draft.comment(line, location)?,
            _ => {
                let is_leaf = line.starts_with(['.', '*', '$']);
                let node = if is_leaf {
                    node_from_bits(LEAF_LEVEL, parse_leaf(line, location)?, &mut tree, location)?
                } else {
                    parse_branch(line, location, &mut nodes, &mut tree, &mut draft)?
                };
                ends_in_branch = !is_leaf;
                draft.check_memory(size_of_val(&nodes[..]), location)?;
                nodes
                    .try_reserve(1)
                    .map_err(|error| location.error(ErrorKind::MemoryLimit, error))?;
                nodes.push(node);
                last_location = location;
            }
        }
    }

    if !ends_in_branch && text.location().column > 1 {
        let cause = "the file is cut off: it ends inside a comment or a leaf, with no line break";
        return Err(text.location().invalid(cause));
    }
    let mut root = nodes.pop().unwrap_or_default();
    // The Life program Golly can record several generations in one file, as a timeline. Each
    // generation has its own root, so nodes without a parent are expected there. The last node is
    // still the root of the pattern to load.
    if !has_timeline && nodes.iter().any(|node| !node.has_parent) {
        let cause = "the file is cut off: some nodes are not under the last one, which is the root";
        return Err(last_location.invalid(cause));
    }
    if let 1..LEAF_LEVEL = root.level {
        // The root is smaller than 8×8, the smallest node that `tree` accepts, so place its cells
        // in the centre of an 8×8 leaf.
        let margin = 4 - (1 << (root.level - 1));
        root = node_from_bits(
            LEAF_LEVEL,
            root.bits << (8 * margin + margin),
            &mut tree,
            last_location,
        )?;
    }
    drop(nodes);
    draft.finish(
        tree.finish(root.id, MACROCELL_CENTRE).map_err(|error| last_location.locate(error))?,
    )
}

/// Creates a node of at most 8×8 cells from a bitmap. Only 8×8 nodes are added to `tree`, which
/// does not accept smaller ones.
fn node_from_bits(
    level: u32,
    bits: u64,
    tree: &mut TreeBuilder,
    location: Location,
) -> Result<Node> {
    let id = if level == LEAF_LEVEL {
        tree.add(Square::Leaf(bits)).map_err(|error| location.locate(error))?
    } else {
        None
    };
    Ok(Node { level, bits, id, has_parent: false })
}

fn parse_leaf(line: &str, location: Location) -> Result<u64> {
    let (mut x, mut y) = (0, 0);
    let mut bits = 0;
    for (column, byte) in line.bytes().enumerate() {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' | b'*' if x < 8 && y < 8 => {
                bits |= u64::from(byte == b'*') << (8 * y + x);
                x += 1;
            }
            b'.' | b'*' => return Err(location.right(column).invalid("a leaf is larger than 8x8")),
            _ => {
                return Err(location
                    .right(column)
                    .invalid(format!("unexpected {} in a leaf", format_byte(byte))));
            }
        }
    }
    Ok(bits)
}

/// Parses a line of the form `level nw ne sw se`. At level 1 the four children are cell states. At
/// higher levels they are 1-based node indices, where 0 means an empty child.
fn parse_branch(
    line: &str,
    location: Location,
    nodes: &mut [Node],
    tree: &mut TreeBuilder,
    draft: &mut Draft<'_>,
) -> Result<Node> {
    let numbers: Result<Vec<u32>, _> = line.split_whitespace().take(6).map(str::parse).collect();
    let Ok(&[level @ (1..), nw, ne, sw, se]) = numbers.as_deref() else {
        return Err(location
            .invalid(format!("expected a leaf, or a level and four nodes, not {}", quoted(line))));
    };
    let mut children = [Node::default(); 4];
    for (child, number) in children.iter_mut().zip([nw, ne, sw, se]) {
        if level == 1 {
            child.bits = draft.is_alive(number, location)?.into();
        } else if number > 0 {
            let undefined = || location.invalid(format!("node {number} is not defined yet"));
            let node = nodes.get_mut(number as usize - 1).ok_or_else(undefined)?;
            if node.level != level - 1 {
                let cause = format!(
                    "node {number} has level {}, and cannot be a child at level {level}",
                    node.level
                );
                return Err(location.invalid(cause));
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
        return node_from_bits(level, bits, tree, location);
    }
    let id = tree.add(Square::Branch { level, children: children.map(|child| child.id) });
    Ok(Node { level, id: id.map_err(|error| location.locate(error))?, ..Node::default() })
}
