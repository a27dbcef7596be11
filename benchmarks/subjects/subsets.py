"""The largest sum of a subset, by trying them all. It adds its number of tests to the file that is named."""

import sys
from itertools import combinations


def largest_sum(numbers: list[int]) -> int:
    sizes = range(len(numbers) + 1)
    return max(sum(subset) for size in sizes for subset in combinations(numbers, size))


def main(log: str) -> None:
    count = int(input())
    for _ in range(count):
        input()
        print(largest_sum([int(word) for word in input().split()]))
    with open(log, "a") as file:
        print(count, file=file)


main(sys.argv[1])
