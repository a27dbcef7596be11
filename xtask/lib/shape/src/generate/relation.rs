//! The patterns that tie the elements of a word or an array to each other, or to an earlier one's.

use crate::Pattern;

pub(super) fn is_relation(pattern: Pattern) -> bool {
    use Pattern::*;
    matches!(pattern, Palindrome | NearPalindrome | LastDiffers | ThueMorse) || is_copy(pattern)
}

pub(super) fn is_copy(pattern: Pattern) -> bool {
    use Pattern::*;
    matches!(pattern, Copy | NearCopy | ReversedCopy | PartCopy)
}

/// `earlier` is what a copy is made of, and `two` are two values that an element may have.
pub(super) fn relate<T: Copy + PartialEq>(
    pattern: Pattern,
    values: &mut [T],
    earlier: &[T],
    two: [T; 2],
) {
    let length = values.len();
    let change = |value: &mut T| *value = two[usize::from(*value == two[0])];
    let mut fill = |source: &dyn Fn(usize) -> T| (0..length).for_each(|at| values[at] = source(at));
    match pattern {
        _ if length == 0 || is_copy(pattern) && earlier.is_empty() => return,
        Pattern::Palindrome | Pattern::NearPalindrome => {
            (0..length / 2).for_each(|at| values[length - 1 - at] = values[at]);
        }
        Pattern::LastDiffers => fill(&|at| two[usize::from(at == length - 1)]),
        Pattern::ThueMorse => {
            // Each word is the complement of the one before.
            let first = usize::from(earlier.first() == Some(&two[0]));
            fill(&|at| two[(first + at.count_ones() as usize) % 2]);
        }
        Pattern::Copy | Pattern::NearCopy => fill(&|at| earlier[at % earlier.len()]),
        Pattern::ReversedCopy => fill(&|at| earlier[(length - 1 - at) % earlier.len()]),
        Pattern::PartCopy => {
            fill(&|at| earlier[(earlier.len().saturating_sub(length) + at) % earlier.len()])
        }
        _ => {}
    }
    match pattern {
        Pattern::NearPalindrome if length > 1 => change(&mut values[length / 2 - 1]),
        Pattern::NearCopy => change(&mut values[length - 1]),
        _ => {}
    }
}
