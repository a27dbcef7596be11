//! One pass over a bundle: find what is needed, and cut the rest from the text.

use super::catalogue::{Catalogue, Node, Origin};
use super::collect::collect;
use super::evidence::Evidence;
use super::reach::{self, Grain};
use anyhow::Result;
use xtask_syntax::{ItemKind, Splice, thinned_tree};

/// The libraries begin at `library_start`, and nothing before it changes.
pub(crate) fn cut(
    text: &str,
    library_start: usize,
    evidence: &Evidence,
    grain: Grain,
) -> Result<String> {
    let mut splice = Splice::new(text)?;
    let mut catalogue = collect(&splice.tokens, library_start, &|it| evidence.is_unused(it));
    reach::mark(&mut catalogue, evidence, grain);

    let facts = &catalogue.facts;
    for (id, node) in catalogue.nodes.iter().enumerate() {
        if node.place.origin != Origin::Library || !facts.holds(node.place.enclosing) {
            continue;
        }
        if !facts.holds(node.kept) {
            splice.cut_with_comments(node.item.bytes());
        } else if node.item.kind == ItemKind::Use {
            thin_imports(node, &catalogue, &mut splice);
        } else if let Some(definition) = catalogue.macros.get(&id) {
            definition.thin(facts, &mut splice);
        }
    }
    for list in &catalogue.lists {
        list.thin(facts, &mut splice);
    }
    Ok(splice.finish())
}

fn thin_imports(node: &Node, catalogue: &Catalogue, splice: &mut Splice) {
    let imports = &catalogue.imports[node.imports.clone()];
    let kept: Vec<_> = imports.iter().map(|import| catalogue.facts.holds(import.kept)).collect();
    let tree = node.item.after_keyword();
    if kept.contains(&false)
        && let Some(thinned) = thinned_tree(&tree, splice.text, &mut kept.into_iter())
    {
        splice.replace(tree.extent(), &thinned);
    }
}
