# Bundles programs that use well-known crates, for the five main sites. It needs the registry, which
# `cargo test` does not. The versions are AtCoder's, since any other gets a warning there.
# Usage: bash .ci/registry-crates.sh TOOL SCRATCH
set -euo pipefail
tool=$(realpath "$1")
mkdir -p "$2/registry-crates"
cd "$2/registry-crates"
sites=(boj codeforces atcoder kattis library-checker)

printf '[workspace]\nmembers = ["crates/*"]\nresolver = "2"\n' > Cargo.toml

fail() {
    echo "registry-crates: $1" >&2
    exit 1
}

# Usage: problem NAME DEPENDENCIES INPUT ANSWER < main.rs
problem() {
    mkdir -p "crates/$1/src" "testdata/$1"
    printf '[package]\nname = "%s"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\n%s\n' \
        "$1" "$2" > "crates/$1/Cargo.toml"
    cat > "crates/$1/src/main.rs"
    echo "$3" > "testdata/$1/1.in"
    echo "$4" > "testdata/$1/1.out"
}

# Leaves the bundle in NAME.rs. It must pass its case, with no warning. Indentation is not counted,
# since a bundle drops it to fit a site's limit.
# Usage: bundle NAME SITE MOST_BYTES
bundle() {
    "$tool" bundle "$1" --site "$2" > "$1.rs" 2> log || { cat log; fail "$1 for $2 was refused"; }
    grep 'judged on 1 case' log || fail "$1 for $2 was not judged"
    if grep '^warning' log; then fail "$1 for $2 gave a warning"; fi
    test "$(sed 's/^ *//' "$1.rs" | wc -c)" -le "$3" || fail "$1 for $2 is over $3 bytes"
}

problem traits 'num-traits = "=0.2.19"' "" "1024 0 true" <<'END'
use num_traits::{PrimInt, Signed, Zero};
fn tenth_power<T: PrimInt>(base: T) -> T { base.pow(10) }
fn main() { println!("{} {} {}", tenth_power(2u64), i64::zero(), Signed::is_negative(&-1.5)); }
END
problem integer 'num-integer = "=0.1.46"' "" "6 36 -4 31" <<'END'
use num_integer::{Integer, Roots};
fn main() {
    let floor = Integer::div_floor(&-7i64, &2);
    println!("{} {} {floor} {}", num_integer::gcd(12u64, 18), 12i64.lcm(&18), 1000u64.sqrt());
}
END
# 2^64 * 2^64 + 1.
problem bigint 'num-bigint = "=0.4.6"' 18446744073709551616 \
    340282366920938463463374607431768211457 <<'END'
use num_bigint::BigUint;
fn main() {
    let n: BigUint = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();
    println!("{}", &n * &n + 1u32);
}
END
problem iterators 'itertools = "=0.14.0"' "" "1 2 3 6 3 [2, 1] 4" <<'END'
use itertools::{iproduct, Itertools};
fn main() {
    let sorted = [3, 1, 2, 1].into_iter().sorted().dedup().join(" ");
    let orders = (0..3).permutations(3).count();
    let pairs = (0..3).combinations(2).count();
    let gaps = [1, 3, 4].iter().tuple_windows().map(|(a, b)| b - a).collect_vec();
    println!("{sorted} {orders} {pairs} {gaps:?} {}", iproduct!(0..2, 0..2).count());
}
END
with_derive='proconio = { version = "=0.5.0", features = ["derive"] }'
problem total "$with_derive" "3 1 2 4 ab" "7 2" <<'END'
use proconio::{input, marker::Chars};
fn main() {
    input! { n: usize, values: [i64; n], word: Chars }
    println!("{} {}", values.iter().sum::<i64>(), word.len());
}
END
problem fast "$with_derive" "" 1 <<'END'
#[proconio::fastout]
fn main() { println!("1"); }
END
problem groups 'ac-library-rs = "0.2"' "" "true 2" <<'END'
fn main() {
    let mut sets = ac_library::Dsu::new(3);
    sets.merge(0, 2);
    println!("{} {}", sets.same(2, 0), sets.groups().len());
}
END
problem product 'ac-library-rs = "0.2"' "" "3 10 8 499122177 9" <<'END'
use ac_library::{convolution, Max, ModInt998244353 as Mint, Segtree};
fn main() {
    let product = convolution(&[Mint::new(1), Mint::new(2)], &[Mint::new(3), Mint::new(4)]);
    let largest = Segtree::<Max<i64>>::from(vec![4, 9, 2]).prod(0..2);
    println!("{} {} {} {} {largest}", product[0], product[1], product[2], Mint::new(1) / 2);
}
END

for site in "${sites[@]}"; do
    bundle traits "$site" 40000
    bundle integer "$site" 55000
    bundle iterators "$site" 40000
done

for site in boj atcoder library-checker; do
    bundle bigint "$site" 250000
done
if "$tool" bundle bigint --site codeforces 2> log; then fail "num-bigint fits: tell the manual"; fi
grep ' num_bigint::biguint::' log || fail "the largest modules are not listed"

bundle total codeforces 16000
bundle total atcoder 1000
cmp total.rs crates/total/src/main.rs
if "$tool" bundle fast --site codeforces 2> log; then fail "a procedural macro was inlined"; fi
grep 'proconio-derive.*`proconio`.*fastout' log || fail "the refusal does not name its cause"
bundle fast atcoder 1000

bundle groups boj 2000
grep -q '^// ac-library-rs 0.2.*CC0' groups.rs || fail "the licence is not named"
bundle product codeforces 32000
