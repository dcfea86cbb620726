"""The standards that a question can say it practises. The short names are ours."""

from typing import NamedTuple


class Syllabus(NamedTuple):
    name: str
    remark: str
    standards: dict[str, str]


GCSE = Syllabus(
    "GCSE Mathematics (England)",
    "The probability statements of the Department for Education's subject content of November 2013. "
    "P9 is for the Higher tier.",
    {
        "GCSE.P1": "Recording and reading results in tables and frequency trees",
        "GCSE.P2": "How often to expect an outcome in many fair trials",
        "GCSE.P3": "Relative frequency beside theory; the words of chance and the 0 to 1 scale",
        "GCSE.P4": "Chances that cover everything, with no overlap, add up to 1",
        "GCSE.P5": "Bigger samples come closer to the theory",
        "GCSE.P6": "Listing sets in order: tables, grids, Venn diagrams and trees",
        "GCSE.P7": "Building a sample space of equally likely outcomes, and using it",
        "GCSE.P8": "Combined events, independent and dependent",
        "GCSE.P9": "Conditional probability from expected frequencies, tables, trees and Venn diagrams",
    },
)
AP = Syllabus(
    "AP Statistics",
    "Unit 2 of the five-unit course, from 2026-27. The numbers are from public transcriptions, so "
    "check them against your own copy. Combining random variables (in lesson 12) and the geometric "
    "distribution (lesson 5) are no longer in the course.",
    {
        "AP.2.1": "Two-way tables and their charts",
        "AP.2.2": "Joint, marginal and conditional relative frequencies",
        "AP.2.3": "Estimating a probability by simulation",
        "AP.2.4": "Sample spaces, events and complements",
        "AP.2.5": "Mutually exclusive events",
        "AP.2.6": "Conditional probability and the general multiplication rule",
        "AP.2.7": "Independence, and the union of two events",
        "AP.2.8": "Random variables and their distributions",
        "AP.2.9": "A random variable's mean and standard deviation",
        "AP.2.10": "The binomial distribution",
        "AP.2.11": "The normal distribution",
        "AP.2.12": "Sampling distributions and the central limit theorem",
    },
)
COMMON_CORE = Syllabus(
    "Common Core",
    "The mathematics standards of 2010, for grade 7 and high school. "
    "(+) marks the standards for advanced courses.",
    {
        "7.SP.C.5": "A chance as a number from 0 to 1",
        "7.SP.C.6": "Estimating a chance from long-run frequency",
        "7.SP.C.7": "Probability models, compared with results",
        "7.SP.C.8": "Compound events by list, table, tree and simulation",
        "HSS-CP.A.1": "Events as parts of a sample space; 'or' and 'not'",
        "HSS-CP.A.2": "Independence and multiplying",
        "HSS-CP.A.3": "Conditional probability",
        "HSS-CP.A.4": "Two-way tables",
        "HSS-CP.A.5": "Conditioning and independence in everyday words",
        "HSS-CP.B.6": "A conditional probability as a share of outcomes",
        "HSS-CP.B.7": "The addition rule",
        "HSS-CP.B.8": "The general multiplication rule (+)",
        "HSS-CP.B.9": "Counting with permutations and combinations (+)",
        "HSS-MD.A.1": "Random variables and their graphs (+)",
        "HSS-MD.A.2": "Expected value (+)",
        "HSS-MD.A.3": "Distributions worked out from a model (+)",
        "HSS-MD.A.4": "Distributions estimated from data (+)",
        "HSS-MD.B.5": "Comparing choices by expected value (+)",
        "HSS-MD.B.6": "Fair decisions (+)",
        "HSS-MD.B.7": "Analysing strategies (+)",
        "HSS-IC.A.1": "Inference from a sample",
        "HSS-IC.A.2": "Whether results fit a model",
        "HSS-IC.B.4": "Margins of error, by simulation",
        "HSS-IC.B.5": "Comparing two treatments in an experiment",
        "HSS-ID.A.4": "Fitting the normal curve, and estimating shares with it",
    },
)
SYLLABUSES = (GCSE, AP, COMMON_CORE)
STANDARDS = {code: words for syllabus in SYLLABUSES for code, words in syllabus.standards.items()}
