//! Rooms and doors as a designer gives them: a level, or a graph with no geometry, in JSON or in DOT.

mod dot;
mod proofreading;
mod slips;
mod syntax;

use crate::error::Locate;
use crate::json::{self, Node, line_at};
use crate::level::{Level, Map, Origin, Plan};
use crate::proof::Finding;
use crate::recipe::{Field, FieldValue, LARGEST_FIELD};
use crate::{FileKind, FileText, Result};
use std::sync::Arc;

const LARGEST_DOT: usize = 16;

/// Anything that can be proved and reviewed.
///
/// ```
/// let design = clew::Design::read(r#"digraph { a [keys="amber"]; a -> b [needs="ambre"] }"#)?;
/// assert_eq!(design.prove().verdict, clew::Verdict::Unwinnable);
/// assert!(design.review()[0].message.contains("is it amber?"));
/// # Ok::<(), clew::Error>(())
/// ```
#[derive(Clone)]
pub struct Design {
    map: Map,
    source: Source,
}

#[derive(Clone)]
enum Source {
    None,
    Json(Arc<str>),
    Dot(Arc<str>, Arc<dot::Offsets>),
}

impl From<&Level> for Design {
    fn from(level: &Level) -> Self {
        Self { map: level.map().clone(), source: Source::None }
    }
}

/// JSON with rooms and nothing that places them.
fn lacks_geometry(root: Node) -> bool {
    let Ok(fields) = root.object() else { return false };
    let Some(rooms) = fields.get("rooms").filter(|rooms| rooms.is_list() && fields.get("generator").is_none()) else {
        return false;
    };
    let mut has_cells = false;
    rooms.for_each_child(&mut |room| {
        has_cells = room.object().is_ok_and(|room| room.get("cells").is_some());
        !has_cells
    });
    !has_cells
}

impl Design {
    /// Whether a file is a graph: DOT, or a level's JSON with no `cells`.
    pub fn is_graph(text: &str) -> bool {
        syntax::is_dot(text)
            || json::read("file", text, FileKind::Level.megabytes(), |root| Ok(lacks_geometry(root))) == Ok(true)
    }

    /// Reads a graph or a level file, or builds the level of a recipe.
    pub fn read(file: impl FileText) -> Result<Self> {
        let text = file.text().within("graph")?;
        if Self::is_graph(&text) || !text.contains('"') && text.contains("->") {
            return Self::read_graph(&text, LARGEST_DOT);
        }
        let level = crate::open(&*text)?;
        Ok(Self {
            map: level.map().clone(),
            source: if level.steps() == 0 { Source::Json(text.into()) } else { Source::None },
        })
    }

    /// It passes over any geometry.
    pub(crate) fn read_graph(text: &str, megabytes: usize) -> Result<Self> {
        if text.trim_start_matches('\u{feff}').trim_start().starts_with('{') {
            let plan = json::read("graph", text, megabytes, Level::read_graph)?;
            return Ok(Self { map: Map::Plan(plan.into()), source: Source::Json(text.into()) });
        }
        if text.len() > megabytes << 20 {
            return Err(refusal!(Limit, "larger than the limit of {megabytes} MB").within("graph"));
        }
        let (plan, offsets) = dot::read(text).within("graph")?;
        Ok(Self { map: Map::Plan(plan.into()), source: Source::Dot(text.into(), offsets.into()) })
    }

    /// As [`Level::warnings`].
    pub fn warnings(&self) -> Vec<String> {
        Level::new(Origin::default(), self.map.clone().into(), None).warnings()
    }

    pub(crate) fn map(&self) -> &Map {
        &self.map
    }

    /// Its rooms and doors, unless it is a labyrinth. Those of a graph have no cells.
    pub fn plan(&self) -> Option<&Plan> {
        if let Map::Plan(plan) = &self.map { Some(plan) } else { None }
    }

    /// Gives a review's findings their lines, after those about what its text may not have meant.
    pub(crate) fn with_slips(&self, plan: &Plan, review: Vec<Finding>) -> Vec<Finding> {
        let (in_dot, in_fields) = match &self.source {
            Source::Dot(text, offsets) => (proofreading::proofread(text, plan, offsets), Vec::new()),
            Source::None | Source::Json(_) => (Vec::new(), slips::of_fields(plan)),
        };
        let mut findings = [in_fields, review].concat();
        self.add_lines(&mut findings);
        [in_dot, findings].concat()
    }

    /// A finding about a key is placed where the key is, and any other at its first door if it has one.
    fn add_lines(&self, findings: &mut [Finding]) {
        let place = |finding: &Finding| {
            let [room, door] = [
                finding.rooms.first().map(|room| (0, room.0 as usize)),
                finding.doors.first().map(|door| (1, door.0 as usize)),
            ];
            if finding.key.is_some() && finding.code != crate::FindingCode::Trap {
                room.or(door)
            } else {
                door.or(room)
            }
        };
        match &self.source {
            Source::None => {}
            Source::Dot(text, offsets) => {
                for finding in findings {
                    finding.line = place(finding)
                        .and_then(|(list, index)| line_at(text, [&offsets.rooms, &offsets.doors][list][index]));
                }
            }
            Source::Json(text) => {
                _ = json::read("file", text, FileKind::Level.megabytes(), |root| {
                    let fields = root.object()?;
                    let lists = ["rooms", "doors"]
                        .map(|name| fields.get(name).and_then(|list| list.list().ok()).unwrap_or_default());
                    for finding in findings.iter_mut().filter(|_| text.trim_end().contains('\n')) {
                        finding.line = place(finding).and_then(|(list, index)| lists[list].get(index)?.line());
                    }
                    Ok(())
                });
            }
        }
    }
}

/// In a recipe it is the text that it was read from, or else its level's JSON.
impl serde::Serialize for Design {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        match &self.source {
            Source::Json(text) | Source::Dot(text, _) => text.serialize(serializer),
            Source::None => self.map.serialize(serializer),
        }
    }
}

impl FieldValue for Design {
    fn read(node: Node, field: &Field) -> Result<Self> {
        match node.unquoted() {
            Some(text) => Self::read_graph(&text, LARGEST_FIELD),
            None => {
                let plan = node.embedded(field.name, LARGEST_FIELD, Level::read_graph)?;
                Ok(Self { map: Map::Plan(plan.into()), source: Source::Json(node.json().into()) })
            }
        }
    }

    fn schema(_: &Field, _: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": ["string", "object"] })
    }
}

impl std::fmt::Debug for Design {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Design").finish_non_exhaustive()
    }
}
