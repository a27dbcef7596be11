//! Facts such as "this item is kept", and rules of the form "if all these hold, so does that".

/// An index.
pub(crate) type Fact = usize;

/// Holds from the start. It is zero so that the tag of a token in the text stands for it.
pub(crate) const ALWAYS: Fact = 0;

/// Finds all that follows from the rules, in time linear in their size.
pub(crate) struct Facts {
    holds: Vec<bool>,
    /// For each fact, the rules that wait for it.
    waiting: Vec<Vec<usize>>,
    rules: Vec<Rule>,
    /// Those that hold, and whose consequences have not been drawn.
    fresh: Vec<Fact>,
}

struct Rule {
    missing_premises: usize,
    conclusion: Fact,
}

impl Default for Facts {
    fn default() -> Self {
        Self { holds: vec![true], waiting: vec![Vec::new()], rules: Vec::new(), fresh: Vec::new() }
    }
}

impl Facts {
    /// A new one, which does not hold yet.
    pub(crate) fn add(&mut self) -> Fact {
        self.holds.push(false);
        self.waiting.push(Vec::new());
        self.holds.len() - 1
    }

    /// One that holds exactly when both do.
    pub(crate) fn both(&mut self, one: Fact, other: Fact) -> Fact {
        if one == ALWAYS {
            return other;
        }
        let both = self.add();
        self.rule(&[one, other], both);
        self.rule(&[both], one);
        self.rule(&[both], other);
        both
    }

    pub(crate) fn holds(&self, fact: Fact) -> bool {
        self.holds[fact]
    }

    pub(crate) fn establish(&mut self, fact: Fact) {
        if !self.holds[fact] {
            self.holds[fact] = true;
            self.fresh.push(fact);
        }
    }

    pub(crate) fn rule(&mut self, premises: &[Fact], conclusion: Fact) {
        let mut missing_premises = 0;
        for &premise in premises {
            if !self.holds[premise] {
                self.waiting[premise].push(self.rules.len());
                missing_premises += 1;
            }
        }
        if missing_premises == 0 {
            self.establish(conclusion);
        } else {
            self.rules.push(Rule { missing_premises, conclusion });
        }
    }

    /// Applies the rules that waited for one newly established fact, and gives that fact.
    pub(crate) fn advance(&mut self) -> Option<Fact> {
        let fact = self.fresh.pop()?;
        for index in std::mem::take(&mut self.waiting[fact]) {
            let rule = &mut self.rules[index];
            rule.missing_premises -= 1;
            if rule.missing_premises == 0 {
                let conclusion = rule.conclusion;
                self.establish(conclusion);
            }
        }
        Some(fact)
    }
}
