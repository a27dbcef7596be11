//! Finds the lines that are a graph's edges, and says what kind of graph they make.

use super::rule::{Claim, Found, Reads, Rule, Said, some};
use crate::binding::{Context, Edges, Evidence, Fact, Finding, Property};
use crate::expr::{Expr, Relation, SlotId};
use crate::page::Part;
use crate::structure::{Step, named};

pub(crate) const RULES: &[&Rule] = &[
    &TREE,
    &PARENTS,
    &CONNECTED,
    &SIMPLE,
    &NO_LOOPS,
    &NO_REPEATS,
    &ACYCLIC,
    &DIRECTED,
    &EDGE_LIST,
];

const EDGE_WORDS: &[&str] = &[
    "edge",
    "road",
    "graph",
    "tree",
    "bridge",
    "corridor",
    "간선",
    "도로",
    "그래프",
    "辺",
    "グラフ",
];

pub(crate) static TREE: Rule = Rule {
    name: "tree",
    phrases: &[
        "(valid|) (tree|trees) (of size #|structure|) (rooted at _ #|)",
        "exactly one (simple|) (path|way|route) (between|connecting) <every> (two|pair of) _",
        "트리",
        "木",
    ],
    reads: Reads::Facts(|said| {
        let context = said.context;
        let evidence = evidence_of_noun(said);
        let trees = all_edges(context).filter(|edges| has_tree_count(context, edges));
        some(trees.map(|edges| Fact::Graph(edges, Property::Tree).found(evidence)))
            .or_else(|| parents(said))
    }),
};

/// A story may speak of a tree, or of directions, that the input does not have.
fn evidence_of_noun(said: &Said) -> Evidence {
    if said.sentence().is_promise() { Evidence::Stated } else { Evidence::Implied }
}

pub(crate) static PARENTS: Rule = Rule {
    name: "parents",
    phrases: &["parent | parents | boss | supervisor | superior", "부모 | 상사", "親"],
    reads: Reads::Facts(|said| {
        let has_edges = all_edges(said.context).any(|edges| has_tree_count(said.context, &edges));
        if has_edges { Some(Vec::new()) } else { parents(said) }
    }),
};

/// n - 1 parents make a tree if each comes before its child.
fn parents(said: &Said) -> Found {
    let context = said.context;
    let before_child = |slot: SlotId| {
        let count = context.count(slot)?;
        let is_short_by_one =
            context.numbers_before(slot).any(|size| *count == Expr::Slot(size).plus(-1));
        let first = context.columns[slot].integers().min().filter(|_| is_short_by_one)?.min(1);
        Some(Fact::at_most(Expr::Slot(slot), context.position(slot).plus(first - 1)))
    };
    match context.slots().find_map(before_child) {
        Some(fact) => Some(vec![fact.found(Evidence::Guessed)]),
        // Parents that are drawn freely make no tree.
        None if said.claim.is(&PARENTS) && said.sentence().part == Part::Input => {
            Some(vec![Fact::Unsayable.stated()])
        }
        None => (!said.sentence().is_promise()).then(Vec::new),
    }
}

static CONNECTED: Rule = Rule {
    name: "connected",
    phrases: &[
        "(<is>|and|a|an|,|undirected|weighted) connected",
        "<one can> (from|to|between|) <every> (two|pair of|) _ ((starting|) (from|to) <every> (other|) (_|)|)",
        "from <every> _ (,|) <one can> (to|) <every> (other|) (_|)",
        "<every> _ (#|) (<is> reachable|can be reached) from (<every> (other|) (_|)|_ 9)",
        "there (is|exists) a (path|route|way) between <every> (two|pair of) _",
        "<every> (two|pair of) _ <is> connected (by|with|via) a (path|sequence of _)",
        "연결 그래프 | 모두 연결 | 항상 연결",
        "連結",
    ],
    reads: Reads::Facts(|said| {
        let context = said.context;
        let trees = all_edges(context).filter(|edges| has_tree_count(context, edges));
        let trees = some(trees.map(|edges| Fact::Graph(edges, Property::Tree).stated()));
        // Along one-way edges, to reach everything takes more than a shape's `connected`.
        let is_by_way = !said.has_word(&["connected", "연", "連"]) && is_directed(said);
        trees.or_else(|| if is_by_way { None } else { with(said, &[Property::Connected]) })
    }),
};

static SIMPLE: Rule = Rule {
    name: "simple",
    phrases: &[
        "(<is>|a|and|,|connected|undirected|directed) simple (,|and|) (connected|) | simple (undirected|graph)",
        "<lacks> <loops> (,|) (and|or|nor|) (no|) <repeats> | <lacks> <repeats> (,|) (and|or|nor|) (no|) <loops>",
        "단순 그래프",
        "単純 | 自己ループや多重辺 | 多重辺や自己ループ",
    ],
    reads: Reads::Facts(|said| {
        if said.is_in_story() && !said.sentence().mentions(EDGE_WORDS) {
            None
        } else if said.has_word(&["connected"]) {
            with(said, &[Property::NoLoops, Property::NoRepeats, Property::Connected])
        } else {
            with(said, &[Property::NoLoops, Property::NoRepeats])
        }
    }),
};

static NO_LOOPS: Rule = Rule {
    name: "no-loops",
    phrases: &[
        "<lacks> <loops> | (between|connects|connect) two (different|distinct) _",
        "no _ (that|which|) ((connects|connecting|from|leads from) (a|an|any) _|is connected) (to|with) itself",
        "자기 자신 (으로|을|과)",
        "自己ループ",
    ],
    reads: Reads::Facts(|said| with(said, &[Property::NoLoops])),
};

static NO_REPEATS: Rule = Rule {
    name: "no-repeats",
    phrases: &[
        "<lacks> <repeats>",
        "(there (<is>|exists)|) (at most|no more than) one (_|) _ (between|connecting|connects) (<every>|a) (two|pair of) _",
        "<every> (two|pair of) _ <is> (directly|) connected (by|with) (at most|no more than) one _",
        "(between|for) <every> (two|pair of) (different|) _ (#|) (,|) there (is|exists) (at most|no more than) one _ \
         (between them|(between|from) # (and|to) #|)",
        "no (edge|road) (#|⇒)* (appears|is given) (twice|more than once) | <every> (edge|road) (#|) appears at most once",
        "no two _ (connect|connecting) the same (pair of|two) _",
        "같은 간선은 (한 번만|두 번|여러 번) | 중복 (된|되는|) 간선",
        "多重辺",
    ],
    reads: Reads::Facts(|said| with(said, &[Property::NoRepeats])),
};

static ACYCLIC: Rule = Rule {
    name: "acyclic",
    phrases: &[
        "(valid|) (directed|) acyclic | dag | forest | <lacks> (directed|) (cycles|cycle)",
        "사이클(이|은) (없|존재하지 않)",
        "閉路 (を含まない|は存在しない|を持たない)",
    ],
    reads: Reads::Facts(|said| {
        if said.is_in_story() && !said.sentence().mentions(&["given", "주어", "与え"]) {
            None
        } else if said.has_word(&["directed", "dag"]) {
            with(said, &[Property::Acyclic, Property::Directed])
        } else {
            with(said, &[Property::Acyclic])
        }
    }),
};

static DIRECTED: Rule = Rule {
    name: "directed",
    phrases: &[
        "directed | one - way | unidirectional | (edge|road|arc) from (_|) # to (_|) #",
        "단방향 | 방향 그래프 | 방향이 있",
        "有向",
    ],
    reads: Reads::Facts(|said| {
        let found = with(said, &[Property::Directed]).filter(|_| is_directed(said));
        let implied = |finding| Finding { evidence: Evidence::Implied, ..finding };
        Some(found.into_iter().flatten().map(implied).collect())
    }),
};

/// A task may ask for undirected edges to be given directions.
fn is_directed(said: &Said) -> bool {
    let both_ways = [
        "undirected",
        "bidirection",
        "bi-direction",
        "two-way",
        "both directions",
        "무방향",
        "양방향",
        "無向",
        "双方向",
    ];
    said.claims.iter().any(|claim| claim.is(&DIRECTED)) && !said.context.mentions(&both_ways)
}

/// The properties, of the first list of edges.
fn with(said: &Said, properties: &[Property]) -> Found {
    let edges = all_edges(said.context).next()?;
    some(properties.iter().map(|&property| Fact::Graph(edges.clone(), property).stated()))
}

fn edges_with_ends(context: &Context, slots: &[SlotId]) -> Option<Edges> {
    all_edges(context).find(|edges| slots.starts_with(&edges.ends))
}

/// That lines are distinct, if they are edges and the sentence speaks of them as such.
pub(crate) fn distinct_edges(said: &Said, slots: &[SlotId]) -> Found {
    let edges = edges_with_ends(said.context, slots)?;
    let is_meant = said.sentence().mentions(EDGE_WORDS)
        || said.sentence().mentions(&["unordered", "friendship"]);
    is_meant.then(|| vec![Fact::Graph(edges, Property::NoRepeats).stated()])
}

/// That no edge comes again the other way round. A graph with no directions never has that.
pub(crate) fn no_edge_either_way(said: &Said, ends: &[SlotId]) -> Found {
    let edges = edges_with_ends(said.context, ends).filter(|_| !is_directed(said))?;
    Some(vec![Fact::Graph(edges, Property::NoRepeats).stated()])
}

/// Lines that the statement calls edges, and n - 1 pairs that make a tree in every sample.
static EDGE_LIST: Rule = Rule {
    name: "edge-list",
    phrases: &[],
    reads: Reads::Slots(|context, claims, slot| {
        let Some(edges) = all_edges(context).find(|edges| edges.ends[0] == slot) else {
            return Vec::new();
        };
        let mut findings = Vec::new();
        if has_tree_count(context, &edges) {
            findings.push(Fact::Graph(edges.clone(), Property::Tree).found(Evidence::Guessed));
        }
        if all_edges(context).next().as_ref() == Some(&edges)
            && are_called_edges(context, claims, &edges)
        {
            findings.push(Fact::Graph(edges, Property::Any).found(Evidence::Implied));
        }
        findings
    }),
};

/// Whether some sentence has both ends and a word such as "edge", or does if the ends have no names.
fn are_called_edges(context: &Context, claims: &[Claim], edges: &Edges) -> bool {
    let ends = edges.ends.map(|end| context.layout.slots[end].name.as_ref());
    let [Some(from), Some(to)] = ends else { return false };
    let has_parents = claims.iter().any(|claim| claim.is(&TREE))
        && !has_tree_count(context, edges)
        && context.slots().any(|slot| {
            slot < edges.ends[0]
                && context.count(slot) == Some(&Expr::Slot(edges.vertices).plus(-1))
        });
    let names_both = context.reading.sentences.iter().any(|sentence| {
        let terms = sentence.pieces.iter().filter_map(|piece| piece.as_term());
        let bases: Vec<&String> = terms.flat_map(Expr::names).map(|name| &name.base).collect();
        let connects = sentence.mentions(EDGE_WORDS) || sentence.mentions(&["connect", "friend"]);
        connects && bases.contains(&&from.base) && bases.contains(&&to.base)
    });
    let mut sentences = context.reading.sentences.iter();
    let speaks_of_graph =
        sentences.any(|it| it.part != Part::Legend && it.mentions(&["graph", "edges"]));
    let are_vertices = edges.ends.iter().all(|&end| is_bounded_by(context, end, edges.vertices));
    (names_both || speaks_of_graph && are_vertices) && !has_parents
}

fn has_tree_count(context: &Context, edges: &Edges) -> bool {
    context.layout.count_of(edges.block) == Some(&Expr::Slot(edges.vertices).plus(-1))
}

fn all_edges(context: &Context) -> impl Iterator<Item = Edges> {
    context.layout.steps.windows(3).enumerate().filter_map(|(block, steps)| {
        let [Step::Open(_), Step::Line(slots), Step::Close] = steps else { return None };
        let ends = [slots.start, slots.start + 1];
        let is_vertex = |end: &SlotId| {
            slots.contains(end) && context.is_integer(*end) && !context.is_array(*end)
        };
        if !ends.iter().all(is_vertex) || context.rows(ends[0]).is_none() {
            return None;
        }
        let least = ends.iter().flat_map(|&end| context.columns[end].integers()).min();
        let is_from_zero = least == Some(0) || starts_at_zero(context, ends[0]);
        let vertices = vertices(context, context.layout.count_of(block)?, ends)?;
        least.is_none_or(|least| least >= 0).then_some(Edges {
            block,
            ends,
            vertices,
            is_from_zero,
        })
    })
}

/// The slot that gives their number.
fn vertices(context: &Context, count: &Expr, ends: [SlotId; 2]) -> Option<SlotId> {
    let holds_all = |size: &SlotId| {
        ends.iter().all(|&end| context.columns[end].gap_under(*size).is_none_or(|gap| gap >= 0))
    };
    let sizes: Vec<SlotId> = context.numbers_before(ends[0]).filter(holds_all).collect();
    let depth = |slot: SlotId| context.layout.slots[slot].blocks.len();
    let is_short_by_one = |size: &&SlotId| *count == Expr::Slot(**size).plus(-1);
    let is_nearest =
        |size: &&SlotId| *count != Expr::Slot(**size) && depth(**size) + 1 == depth(ends[0]);
    let vertices = *(sizes.iter().find(is_short_by_one))
        .or_else(|| sizes.iter().find(|&&size| is_bounded_by(context, ends[1], size)))
        .or_else(|| sizes.iter().find(is_nearest))?;
    // A row and a column are no edge.
    let mut others = context.numbers_before(ends[0]).filter(|&size| size != vertices);
    let has_other = others.any(|size| ends.iter().any(|&end| is_bounded_by(context, end, size)));
    (!has_other).then_some(vertices)
}

fn has_name(context: &Context, side: &Expr, slot: SlotId) -> bool {
    side.names().iter().any(|name| named(context.layout, name).contains(&slot))
}

fn is_bounded_by(context: &Context, end: SlotId, size: SlotId) -> bool {
    let mut bounds = context.glossary.stated.iter();
    bounds.any(|it| has_name(context, &it.left, end) && has_name(context, &it.right, size))
}

fn starts_at_zero(context: &Context, end: SlotId) -> bool {
    context.glossary.stated.iter().any(|it| {
        it.left.constant() == Some(0)
            && it.relation == Relation::Below(0)
            && has_name(context, &it.right, end)
    })
}
