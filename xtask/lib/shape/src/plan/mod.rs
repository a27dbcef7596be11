//! Works out from a parsed shape which fields are counts, and which conditions each field must
//! keep within reach.

mod budgets;
mod climbs;

pub(crate) use budgets::shared_limit;

use super::expr::{Expr, Op};
use super::intervals::Intervals;
use super::model::{Field, FieldId, Guard, Kind, LoopKind, Model, Role, TallyId, TallyKind};

pub(crate) fn complete(model: &mut Model) {
    climbs::find(model);
    for guard in std::mem::take(&mut model.guards) {
        let mut parts = Vec::new();
        split(&guard.expr, &mut parts);
        for expr in parts {
            let place = guard.place.clone();
            sort_out(model, Guard { expr, place, loops: guard.loops.clone(), ..guard });
        }
    }
    bind_elements(model);
    connect_tallies(model);
    find_counts(model);
    find_tests(model);
    find_namesakes(model);
    watch_guards(model);
    watch_budgets(model);
}

/// The parts that `and` joins.
fn split(condition: &Expr, parts: &mut Vec<Expr>) {
    match condition {
        Expr::Binary(Op::And, left, right) => {
            split(left, parts);
            split(right, parts);
        }
        _ => parts.push(condition.clone()),
    }
}

/// Keeps a condition as a guard, and as a budget or a ban on repeats if it is one.
fn sort_out(model: &mut Model, guard: Guard) {
    if Intervals::blind(model).span(&guard.expr).low >= 1 {
        return;
    }
    if let Expr::Binary(op @ (Op::Less | Op::AtMost | Op::Equal), left, right) = &guard.expr {
        if let (Expr::Tally(tally), Op::Equal, Expr::Const(0)) = (&**left, op, &**right)
            && model.tallies[*tally].kind == TallyKind::Repeats
        {
            return ban_repeats(model, *tally, &guard);
        }
        if let (Expr::Field(first), Expr::Field(_)) = (&**left, &**right) {
            model.fields[*first].opens_range |= guard.stated && *op != Op::Equal;
        }
        if guard.stated {
            budgets::add(model, *op, left, right, &guard);
        }
    }
    model.guards.push(guard);
}

/// Also guards against more passes than there are different values.
fn ban_repeats(model: &mut Model, tally: TallyId, guard: &Guard) {
    model.tallies[tally].kind = TallyKind::NoRepeats;
    let [feed] = &model.tallies[tally].feeds[..] else { return };
    let loops = &model.fields[feed.field].loops;
    let Some([inner]) = loops.strip_prefix(&guard.loops[..]) else { return };
    let inner = &model.loops[*inner];
    let mut room = Expr::Const(1);
    for term in &feed.terms {
        let (Expr::Field(id) | Expr::Lookup(id, _)) = term else { return };
        let field = &model.fields[*id];
        let width = field.high.clone().with(Op::Sub, field.low.clone()).plus(1);
        let varies = width.fields().iter().any(|other| inner.fields.contains(other));
        if varies || matches!(field.kind, Kind::Letters(_)) {
            return;
        }
        room = room.with(Op::Mul, width);
    }
    let expr = inner.count.clone().with(Op::AtMost, room);
    let place = guard.place.clone();
    model.guards.push(Guard { expr, place, loops: guard.loops.clone(), stated: false });
}

/// Makes a guard on `a[i]`, in a later loop of the same length, a guard on each element of `a`.
fn bind_elements(model: &mut Model) {
    let mut bound = Vec::new();
    for guard in &model.guards {
        let Some(&inner) = guard.loops.last() else { continue };
        let mut given = model.loops[inner].given.iter().copied();
        let Some(position) = given.find(|&id| matches!(model.fields[id].kind, Kind::Position))
        else {
            continue;
        };
        for array in guard.expr.fields().into_iter().filter(|&id| model.in_array(id)) {
            let own = model.fields[array].innermost();
            let element = Expr::Element(array, Box::new(Expr::Field(position)));
            let expr = guard.expr.replaced(&element, &Expr::Field(array));
            if model.loops[own].count == model.loops[inner].count
                && model.parent(own) == model.parent(inner)
                && expr.precedes(array + 1)
            {
                let loops = model.fields[array].loops.clone();
                bound.push(Guard { expr, place: guard.place.clone(), loops, stated: false });
            }
        }
    }
    model.guards.extend(bound);
}

fn connect_tallies(model: &mut Model) {
    for (id, tally) in model.tallies.iter().enumerate() {
        model.loops[tally.owner].tallies.push(id);
        for (index, feed) in tally.feeds.iter().enumerate() {
            model.fields[feed.field].feeds.push((id, index));
            for &partner in &feed.partners {
                model.fields[partner].paired = true;
                model.fields[partner].kept = true;
            }
        }
    }
    for id in (0..model.fields.len()).filter(|&id| model.fields[id].kept) {
        let block = model.parent(model.fields[id].innermost());
        model.loops[block].kept.push(id);
    }
}

/// The fields in `expr`, with each fixed one replaced by those that fix it.
fn governors(model: &Model, expr: &Expr) -> Vec<FieldId> {
    let mut found = expr.fields();
    for (id, field) in model.fields.iter().enumerate().rev() {
        if field.is_fixed() && found.contains(&id) {
            found.retain(|&other| other != id);
            found.extend(field.low.fields());
        }
    }
    found.retain(|&id| !model.fields[id].is_given());
    found.sort_unstable();
    found.dedup();
    found
}

fn find_counts(model: &mut Model) {
    let graphs = model.graphs().into_iter();
    let graphs: Vec<_> =
        graphs.map(|graph| (graph.id, governors(model, &graph.vertices))).collect();
    for (id, governors) in graphs {
        model.loops[id].vertex_governors = governors;
    }
    for id in 0..model.loops.len() {
        model.loops[id].governors = governors(model, &model.loops[id].count);
        let inner = &model.loops[id];
        for &field in inner.governors.iter().chain(&inner.vertex_governors) {
            model.fields[field].role = Role::Count;
        }
    }
    for floor in floors_of_counts(model) {
        model.fields[floor].role = Role::Count;
    }
    for id in (0..model.fields.len()).rev() {
        let role = model.fields[id].role;
        for floor in model.fields[id].low.fields() {
            if role == Role::Count {
                model.fields[floor].role = Role::Count;
            }
            model.fields[floor].opens_range = true;
        }
        for ceiling in model.fields[id].high.fields() {
            let is_repeated = model.fields[id].loops.len() > model.fields[ceiling].loops.len();
            if (role != Role::Value || is_repeated) && model.fields[ceiling].role == Role::Value {
                model.fields[ceiling].role = Role::Ceiling;
            }
        }
    }
}

/// The fields that a condition makes a later count reach, such as the `k` of `k <= n` or of
/// `sum(a) == k`. A large one would force a large input.
fn floors_of_counts(model: &Model) -> Vec<FieldId> {
    let mut floors = Vec::new();
    let mut note = |small: &Expr, large: &Expr| {
        let mut fields = large.fields();
        if let Expr::Tally(tally) = large {
            let feeds = model.tallies[*tally].feeds.iter();
            let loops = feeds.flat_map(|feed| &model.fields[feed.field].loops);
            fields.extend(loops.flat_map(|&id| &model.loops[id].governors));
        }
        let last_count = fields.into_iter().filter(|&id| model.fields[id].is_count()).max();
        floors.extend(small.fields().into_iter().filter(|&id| Some(id) < last_count));
    };
    for guard in model.guards.iter().filter(|guard| guard.stated) {
        match &guard.expr {
            Expr::Binary(Op::Less | Op::AtMost, left, right) => note(left, right),
            Expr::Binary(Op::Equal, left, right) => {
                note(left, right);
                note(right, left);
            }
            _ => {}
        }
    }
    floors.retain(|&id| matches!(model.fields[id].kind, Kind::Number { .. }));
    floors
}

fn find_tests(model: &mut Model) {
    for (own, inner) in model.loops.iter().enumerate() {
        let (LoopKind::Block, &Expr::Field(count)) = (inner.kind, &inner.count) else { continue };
        let governed = model.loops.iter().filter(|other| {
            other.governors.contains(&count) || other.vertex_governors.contains(&count)
        });
        let is_bound = model.fields.iter().filter(|field| !field.is_given()).any(|field| {
            field.low.fields().contains(&count) || field.high.fields().contains(&count)
        });
        // A list of short words, or of queries, is one test and not many.
        let shared_out = |id: FieldId| !model.fields[id].feeds.is_empty();
        let has_counts = inner.fields.clone().any(|id| {
            let field = &model.fields[id];
            let is_optional = field
                .loops
                .iter()
                .any(|&other| other > own && model.loops[other].kind == LoopKind::Option);
            field.is_count()
                && !is_optional
                && (shared_out(id) || !matches!(field.kind, Kind::Length))
        });
        if has_counts && !is_bound && governed.count() == 1 {
            model.fields[count].role = Role::Tests(own);
        }
    }
}

fn find_namesakes(model: &mut Model) {
    let stem = |field: &Field| {
        let is_number = matches!(field.kind, Kind::Number { .. });
        is_number.then(|| field.name.replace(char::is_numeric, ""))
    };
    let stems: Vec<_> = model.fields.iter().map(stem).collect();
    for (id, stem) in stems.iter().enumerate().filter(|(_, stem)| stem.is_some()) {
        model.fields[id].namesake = stems[..id].iter().position(|other| other == stem);
    }
}

/// These fields, and those that their bounds depend on.
fn with_sources(model: &Model, fields: Vec<FieldId>) -> Vec<FieldId> {
    let mut wanted = vec![false; model.fields.len()];
    fields.into_iter().for_each(|field| wanted[field] = true);
    for (id, field) in model.fields.iter().enumerate().rev() {
        if wanted[id] {
            let sources = [field.low.fields(), field.high.fields()].concat();
            sources.into_iter().for_each(|source| wanted[source] = true);
        }
    }
    (0..wanted.len()).filter(|&id| wanted[id]).collect()
}

fn watch_guards(model: &mut Model) {
    for index in 0..model.guards.len() {
        for id in with_sources(model, model.guards[index].expr.fields()) {
            let loops = &model.guards[index].loops;
            let Some(between) = loops.strip_prefix(&model.fields[id].loops[..]) else { continue };
            // A condition in a block that may be skipped does not bind what comes before the block.
            if Intervals::blind(model).passes(between).low >= 1 {
                model.fields[id].guards.push(index);
            }
        }
        for id in inner_fields(model, &model.guards[index]) {
            if !model.fields[id].guards.contains(&index) {
                model.fields[id].guards.push(index);
            }
        }
    }
}

/// The fields of inner loops that a guard binds: through an element, or through a tally that no
/// budget shares out.
fn inner_fields(model: &Model, guard: &Guard) -> Vec<FieldId> {
    let mut fields = guard.expr.fields();
    fields.retain(|&id| !guard.expr.positions_in(id).is_empty());
    if guard.stated && !budgets::covers(model, guard) {
        let tallies = guard.expr.tallies().into_iter().map(|tally| &model.tallies[tally]);
        let tallies =
            tallies.filter(|tally| matches!(tally.kind, TallyKind::Sum | TallyKind::Fold(_)));
        fields.extend(tallies.flat_map(|tally| &tally.feeds).map(|feed| feed.field));
    }
    fields.retain(|&id| {
        let loops = &model.fields[id].loops;
        let shared = loops.iter().zip(&guard.loops).take_while(|(a, b)| a == b).count();
        Intervals::blind(model).passes(&guard.loops[shared..]).low >= 1
    });
    fields
}

fn watch_budgets(model: &mut Model) {
    for index in 0..model.budgets.len() {
        let budget = &model.budgets[index];
        let tally = &model.tallies[budget.tally];
        let owner = tally.owner;
        let mut fields = Vec::new();
        for feed in &tally.feeds {
            fields.extend(feed.terms[0].fields());
            let loops = &model.fields[feed.field].loops;
            fields.extend(loops.iter().flat_map(|&id| model.loops[id].count.fields()));
        }
        fields.extend(budget.low.iter().chain(&budget.high).flat_map(Expr::fields));
        let last = tally.feeds.iter().map(|feed| feed.field).max().unwrap_or(0);
        for id in with_sources(model, fields) {
            if id <= last && model.fields[id].loops.contains(&owner) {
                model.fields[id].budgets.push(index);
            }
        }
    }
}
