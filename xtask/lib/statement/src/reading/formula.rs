//! Parses the formulas among a sentence's tokens, by recursive descent. No mark is needed to show
//! where one ends: it takes what it can.

use super::token::{self, Lexeme, Token};
use crate::expr::{Comparison, Expr, Function, Name, Operator, Relation};

/// One attempt reads no more operands, which bounds its time and its depth.
const MOST_OPERANDS: usize = 48;

/// Such as `1 ≤ l, r < n`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Chain {
    /// In rising order, if it is one of inequalities.
    pub lists: Vec<Vec<Expr>>,
    /// Between each list and the next.
    pub relations: Vec<Relation>,
}

impl Chain {
    /// What it says of each two lists that stand side by side.
    pub(crate) fn comparisons(&self) -> Vec<Comparison> {
        let is_equation = self.relations.iter().all(|&relation| relation == Relation::Equal);
        let mut comparisons = Vec::new();
        for (at, &relation) in self.relations.iter().enumerate() {
            // `a = b = 0` says most plainly that each is 0.
            let rights = &self.lists[if is_equation { self.lists.len() - 1 } else { at + 1 }];
            for (left, right) in
                self.lists[at].iter().flat_map(|a| rights.iter().map(move |b| (a, b)))
            {
                let comparison = Comparison::new(left.clone(), relation, right.clone());
                comparisons.extend(comparison.with_ends_of_runs());
            }
        }
        comparisons
    }

    /// Whether it only says which positions are meant, as `1 ≤ i < j ≤ n` does.
    pub(crate) fn is_about_positions(&self) -> bool {
        let names: Vec<&Name> = self.lists.iter().flatten().flat_map(Expr::names).collect();
        let is_position = |name: &&Name| ["i", "j"].contains(&name.base.trim_end_matches('\''));
        let is_range = self.lists.len() > 2
            && self.lists[1].iter().all(|it| it.as_name().is_some_and(|it| is_position(&it)));
        is_range
            || names.iter().any(is_position)
                && names.iter().all(|it| is_position(it) || it.index.is_empty())
    }
}

/// The formula that is the whole of `text`, such as an index.
pub(crate) fn parse(text: &str) -> Option<Expr> {
    let lexemes = token::split(&format!("${text}$"));
    let (expr, length) = term(&lexemes)?;
    (length == lexemes.len()).then_some(expr)
}

/// The formula that these start with, and how many of them it takes.
pub(crate) fn term(lexemes: &[Lexeme]) -> Option<(Expr, usize)> {
    let mut parser = Parser { lexemes, at: 0, operands: 0 };
    Some((parser.sum()?, parser.at))
}

pub(crate) fn chain(lexemes: &[Lexeme]) -> Option<(Chain, usize)> {
    let mut parser = Parser { lexemes, at: 0, operands: 0 };
    Some((parser.chain()?, parser.at))
}

/// A run such as `a_1, a_2, …, a_n`, as one name.
pub(crate) struct Run {
    pub name: Name,
    /// The sign between its elements, if there is one.
    pub joint: Option<char>,
    pub length: usize,
}

pub(crate) fn run(lexemes: &[Lexeme]) -> Option<Run> {
    let Token::Name(first) = &lexemes.first()?.token else { return None };
    let mut run = None;
    let mut joint = None;
    let mut has_dots = false;
    for (at, lexeme) in lexemes.iter().enumerate().take(MOST_OPERANDS) {
        match &lexeme.token {
            Token::Name(name) if name.base == first.base && !name.index.is_empty() => {
                if run.is_some() && ["i", "j"].contains(&&*name.index) {
                    break;
                }
                if has_dots {
                    let name = Name { last: Some(name.index.clone()), ..first.clone() };
                    run = Some(Run { name, joint, length: at + 1 });
                }
            }
            Token::Sign('…') if at > 0 => has_dots = true,
            Token::Sign(sign)
                if ",+<≤>≥".contains(*sign) && *joint.get_or_insert(*sign) == *sign => {}
            _ => break,
        }
    }
    run
}

struct Parser<'a> {
    lexemes: &'a [Lexeme],
    at: usize,
    operands: usize,
}

impl Parser<'_> {
    fn peek(&self) -> Option<&Token> {
        self.lexemes.get(self.at).map(|lexeme| &lexeme.token)
    }

    fn eat(&mut self, sign: char) -> Option<()> {
        (self.peek() == Some(&Token::Sign(sign))).then(|| self.at += 1)
    }

    /// Stays where it was unless `part` succeeds.
    fn attempt<T>(&mut self, part: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        let result = part(self);
        if result.is_none() {
            self.at = start;
        }
        result
    }

    fn chain(&mut self) -> Option<Chain> {
        let first = self.list()?;
        if first.len() > 1 && !first.iter().all(is_variable) {
            return None;
        }
        let mut chain = Chain { lists: vec![first], relations: Vec::new() };
        let mut falls = None;
        while let Some((relation, is_falling, list)) = self.attempt(|parser| parser.link(&chain)) {
            if matches!(relation, Relation::Below(_))
                && *falls.get_or_insert(is_falling) != is_falling
            {
                return None;
            }
            chain.relations.push(relation);
            chain.lists.push(list);
        }
        if falls == Some(true) {
            chain.lists.reverse();
            chain.relations.reverse();
        }
        (!chain.relations.is_empty()).then_some(chain)
    }

    /// A relation, whether it falls, and the list after it.
    fn link(&mut self, chain: &Chain) -> Option<(Relation, bool, Vec<Expr>)> {
        let (relation, falls) = self.relation()?;
        if let Some(Token::Literal(text)) = self.peek()
            && !matches!(relation, Relation::Below(_))
        {
            let text = Expr::Text(text.clone());
            self.at += 1;
            return Some((relation, falls, vec![text]));
        }
        if relation == Relation::Equal && self.eat('±').is_some() {
            let value = self.power()?;
            return Some((relation, falls, vec![value.clone().negated(), value]));
        }
        let start = self.at;
        let list = self.list()?;
        let end = self.at;
        // A comma may also end the chain, as the second does in `1 ≤ a, b ≤ n, a ≠ b`.
        let belongs = match self.relation().zip(self.sum()) {
            Some(((Relation::Below(_), next_falls), next)) if next_falls == falls => {
                let opens_with_bound = chain.lists.len() == 1 && !is_variable(&chain.lists[0][0]);
                let closes_with_bound = next.leaves().is_empty() && self.relation().is_none();
                let is_last_link = self.relation().is_none();
                let are_bounded = list.iter().all(is_variable)
                    || is_last_link
                        && list.len() > 2
                        && list.iter().all(|it| !it.leaves().is_empty());
                are_bounded && (opens_with_bound || closes_with_bound)
            }
            Some(_) => false,
            None if relation == Relation::Equal => list[0].leaves().is_empty(),
            // As in `1 ≤ n, m`, with no upper bound.
            None => {
                let is_closed =
                    self.lexemes.get(end).is_none_or(|it| matches!(it.token, Token::Sign(_)));
                chain.lists.len() == 1
                    && chain.lists[0][0].leaves().is_empty()
                    && is_closed
                    && list.iter().all(is_variable)
            }
        };
        self.at = if belongs { end } else { start };
        Some((relation, falls, if belongs { list } else { vec![self.sum()?] }))
    }

    fn relation(&mut self) -> Option<(Relation, bool)> {
        let relation = match self.peek()? {
            Token::Sign('≤') => (Relation::Below(0), false),
            Token::Sign('<') => (Relation::Below(1), false),
            Token::Sign('≥') => (Relation::Below(0), true),
            Token::Sign('>') => (Relation::Below(1), true),
            Token::Sign('=') => (Relation::Equal, false),
            Token::Sign('≠') => (Relation::Unequal, false),
            _ => return None,
        };
        self.at += 1;
        Some(relation)
    }

    fn list(&mut self) -> Option<Vec<Expr>> {
        let mut list = vec![self.sum()?];
        while let Some(next) = self.attempt(|parser| parser.eat(',').and_then(|()| parser.sum())) {
            list.push(next);
        }
        Some(list)
    }

    fn sum(&mut self) -> Option<Expr> {
        let is_negative = self.eat('-').is_some();
        let mut sum = self.product()?;
        if is_negative {
            sum = sum.negated();
        }
        let first = sum.clone();
        let signs = [('+', Operator::Add), ('-', Operator::Subtract)];
        while let Some((operator, right)) = self.operation(&signs, Self::product) {
            sum = sum.with(operator, right);
        }
        // Such as `|s_1| + |s_2| + … + |s_n|`.
        let rest = |parser: &mut Self| {
            parser
                .eat('+')
                .and(parser.eat('…'))
                .and(parser.eat('+'))
                .and_then(|()| parser.product())
        };
        if first.names().len() == 1 && self.attempt(rest).is_some() {
            let any = |leaf: &Expr| match leaf.as_name() {
                Some(name) => Expr::Name(Name { index: "i".into(), ..name.clone() }),
                None => leaf.clone(),
            };
            return Some(first.replaced(&any).inside(Function::Sum));
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<Expr> {
        let signs =
            [('*', Operator::Multiply), ('/', Operator::Divide), ('%', Operator::Remainder)];
        let mut product = self.power()?;
        while let Some((operator, right)) =
            self.operation(&signs, Self::power).or_else(|| self.attempt(Self::unsigned_factor))
        {
            let is_scaled_decimal = matches!(product, Expr::Decimal(_));
            product = product.with(operator, right);
            if is_scaled_decimal && let Some(value @ 1.0..) = product.real() {
                product = Expr::Integer(value.round() as i128);
            }
        }
        Some(product)
    }

    fn operation(
        &mut self,
        signs: &[(char, Operator)],
        operand: fn(&mut Self) -> Option<Expr>,
    ) -> Option<(Operator, Expr)> {
        self.attempt(|parser| {
            let &(_, operator) = signs.iter().find(|(sign, _)| parser.eat(*sign).is_some())?;
            Some((operator, operand(parser)?))
        })
    }

    /// The second factor in `2n` or `n(n - 1)`.
    fn unsigned_factor(&mut self) -> Option<(Operator, Expr)> {
        let next = self.lexemes.get(self.at)?;
        if next.is_apart || !matches!(next.token, Token::Name(_) | Token::Sign('(')) {
            return None;
        }
        match self.power()? {
            Expr::Call(Function::Tuple, _) => None,
            factor => Some((Operator::Multiply, factor)),
        }
    }

    fn power(&mut self) -> Option<Expr> {
        let base = self.operand()?;
        Some(match self.operation(&[('^', Operator::Power)], Self::exponent) {
            Some((operator, exponent)) => base.with(operator, exponent),
            None => base,
        })
    }

    fn exponent(&mut self) -> Option<Expr> {
        if self.eat('{').is_some() {
            self.sum_before('}')
        } else if self.eat('-').is_some() {
            self.operand().map(Expr::negated)
        } else {
            self.operand()
        }
    }

    fn sum_before(&mut self, closer: char) -> Option<Expr> {
        let inner = self.sum()?;
        self.eat(closer).map(|()| inner)
    }

    fn operand(&mut self) -> Option<Expr> {
        self.operands += 1;
        if self.operands > MOST_OPERANDS {
            return None;
        }
        if let Some(run) = run(&self.lexemes[self.at..]) {
            self.at += run.length;
            let name = Expr::Name(run.name);
            return Some(if run.joint == Some('+') { name.inside(Function::Sum) } else { name });
        }
        let token = self.peek()?.clone();
        self.at += 1;
        match token {
            Token::Number(text) => Some(number(text)),
            Token::Name(name) => match name.base.as_str() {
                "min" => self.call(Function::Min),
                "max" => self.call(Function::Max),
                "gcd" => self.call(Function::Gcd),
                _ => Some(Expr::Name(name)),
            },
            Token::Sign('(') => {
                let mut list = self.list()?;
                self.eat(')')?;
                if list.len() == 1 { list.pop() } else { Some(Expr::Call(Function::Tuple, list)) }
            }
            Token::Sign('|') => Some(self.sum_before('|')?.inside(Function::Bars)),
            Token::Sign('⌊') => self.sum_before('⌋'),
            Token::Sign('⌈') => match self.sum_before('⌉')? {
                Expr::Binary(Operator::Divide, above, below) => {
                    let raised = above.with(Operator::Add, (*below).clone()).plus(-1);
                    Some(raised.with(Operator::Divide, *below))
                }
                _ => None,
            },
            Token::Sign('∑') => {
                self.skip_limits();
                Some(self.product()?.inside(Function::Sum))
            }
            _ => None,
        }
    }

    fn call(&mut self, function: Function) -> Option<Expr> {
        self.skip_limits();
        if self.eat('{').is_some() {
            let arguments = self.list()?;
            return self.eat('}').map(|()| Expr::Call(function, arguments));
        }
        Some(match self.operand()? {
            Expr::Call(Function::Tuple, arguments) => Expr::Call(function, arguments),
            only => only.inside(function),
        })
    }

    /// Passes the `_{i=1}^{n}` of a sum.
    fn skip_limits(&mut self) {
        while self.eat('_').or_else(|| self.eat('^')).is_some() {
            let rest = &self.lexemes[self.at..];
            let end = rest.iter().position(|lexeme| lexeme.token == Token::Sign('}'));
            let length = match end {
                Some(end) if self.peek() == Some(&Token::Sign('{')) => end + 1,
                _ => 1,
            };
            self.at += length.min(rest.len());
        }
    }
}

fn number(text: String) -> Expr {
    match (text.parse(), text.parse::<f64>()) {
        (Ok(integer), _) => Expr::Integer(integer),
        (_, Ok(real @ 1.0..1e19)) if text.contains('e') => Expr::Integer(real as i128),
        _ => Expr::Decimal(text),
    }
}

/// Whether it is something that a chain would bound, rather than a bound.
fn is_variable(expr: &Expr) -> bool {
    matches!(expr, Expr::Name(_) | Expr::Call(Function::Bars | Function::Sum, _))
}
