//! The lines `tree(n)` and `graph(n, m)`.

use super::{Parsed, Parser};
use crate::MOST_BYTES;
use crate::expr::{Expr, Op};
use crate::model::{Graph, Kind, Line, LoopKind, Place, Rules};

impl Parser<'_> {
    /// `None`, with the cursor unmoved, if the line is no tree or graph.
    pub(super) fn graph(&mut self) -> Parsed<Option<Graph>> {
        const HELP: &str = "write `tree(n)`, or `graph(n, m)` after any of `connected`, \
                            `directed`, `acyclic`, `multi`, `loopless` and `increasing`";
        let start = self.cursor.start();
        let mut prefixes = Vec::new();
        let known = ["connected", "directed", "acyclic", "multi", "loopless", "increasing"];
        while let Some(prefix) = known.into_iter().find(|prefix| self.cursor.keyword(prefix)) {
            prefixes.push(prefix);
        }
        let is_tree = matches!(prefixes[..], [] | ["increasing"]) && self.cursor.keyword("tree");
        if !is_tree && !self.cursor.keyword("graph") {
            if prefixes.is_empty() {
                return Ok(None);
            }
            return Err(self.cursor.expected("`graph`", HELP));
        }
        let has = |prefix| prefixes.contains(&prefix);
        let acyclic = is_tree || has("acyclic") || has("directed") && has("increasing");
        let rules = Rules {
            connected: is_tree || has("connected"),
            directed: has("directed"),
            acyclic,
            // Without directions, two edges between the same vertices are a cycle.
            repeats: has("multi") && (has("directed") || !acyclic),
            loops: has("multi") && !has("loopless") && !has("increasing") && !acyclic,
            increasing: has("increasing"),
        };
        self.cursor.expect("(", HELP)?;
        let vertices = self.integer()?;
        let edges = if is_tree {
            vertices.clone().plus(-1)
        } else {
            self.cursor.expect(",", HELP)?;
            self.integer()?
        };
        self.cursor.expect(")", HELP)?;
        let first_vertex = self.first_vertex()?;
        let place = self.cursor.since(start);
        self.imply_room(rules, &vertices, &edges, &place);

        let id = self.open_loop(LoopKind::Edges, edges, place.clone())?;
        let mut ends = [0; 2];
        for end in &mut ends {
            let [low, high] = [Expr::Const(first_vertex), vertices.clone().plus(first_vertex - 1)];
            *end = self.field("vertex".to_owned(), Kind::Vertex, low, high, place.clone())?;
        }
        let rest = if self.cursor.eat(",") {
            self.line()?
        } else {
            self.cursor.expect_end("put a comma before a weight, as in `tree(n), w: 1..9`")?;
            Line { items: Vec::new(), place }
        };
        self.close_loop()?;
        Ok(Some(Graph { id, vertices, first_vertex, rules, ends, rest }))
    }

    fn first_vertex(&mut self) -> Parsed<i128> {
        if !self.cursor.keyword("from") {
            return Ok(1);
        }
        if self.cursor.eat("0") {
            return Ok(0);
        }
        self.cursor.expect("1", "vertices are numbered `from 0` or `from 1`")?;
        Ok(1)
    }

    /// A graph's rules limit its number of edges.
    fn imply_room(&mut self, rules: Rules, vertices: &Expr, edges: &Expr, place: &Place) {
        let tree = vertices.clone().plus(-1);
        let pairs = vertices.clone().with(Op::Mul, tree.clone());
        let unlimited = Expr::Const(MOST_BYTES as i128);
        let most = match rules {
            Rules { loops: true, .. } => vertices.clone().with(Op::Mul, unlimited),
            Rules { repeats: true, .. } => pairs.with(Op::Mul, unlimited),
            Rules { acyclic: true, directed: false, .. } => {
                tree.clone().with(Op::Max, Expr::Const(0))
            }
            Rules { acyclic: false, directed: true, .. } => pairs,
            _ => pairs.with(Op::Div, Expr::Const(2)),
        };
        self.imply(edges.clone(), most, place);
        if rules.connected {
            self.imply(tree, edges.clone(), place);
        }
    }
}
