"""The standards that a question can say it practises. The short names are ours."""

from typing import NamedTuple

from muppetnb.language import N_


class Syllabus(NamedTuple):
    name: str
    remark: str
    standards: dict[str, str]


GCSE = Syllabus(
    N_("GCSE Mathematics (England)"),
    N_(
        "The probability statements of the Department for Education's subject content of November 2013. P9 "
        "is for the Higher tier."
    ),
    {
        "GCSE.P1": N_("Recording and reading results in tables and frequency trees"),
        "GCSE.P2": N_("How often to expect an outcome in many fair trials"),
        "GCSE.P3": N_("Relative frequency beside theory; the words of chance and the 0 to 1 scale"),
        "GCSE.P4": N_("Chances that cover everything, with no overlap, add up to 1"),
        "GCSE.P5": N_("Bigger samples come closer to the theory"),
        "GCSE.P6": N_("Listing sets in order: tables, grids, Venn diagrams and trees"),
        "GCSE.P7": N_("Building a sample space of equally likely outcomes, and using it"),
        "GCSE.P8": N_("Combined events, independent and dependent"),
        "GCSE.P9": N_("Conditional probability from expected frequencies, tables, trees and Venn diagrams"),
    },
)
AP = Syllabus(
    "AP Statistics",
    N_(
        "Unit 2 of the five-unit course, from 2026-27. The numbers are from public transcriptions, so check "
        "them against your own copy. Combining random variables (in lesson 12) and the geometric "
        "distribution (lesson 5) are no longer in the course."
    ),
    {
        "AP.2.1": N_("Two-way tables and their charts"),
        "AP.2.2": N_("Joint, marginal and conditional relative frequencies"),
        "AP.2.3": N_("Estimating a probability by simulation"),
        "AP.2.4": N_("Sample spaces, events and complements"),
        "AP.2.5": N_("Mutually exclusive events"),
        "AP.2.6": N_("Conditional probability and the general multiplication rule"),
        "AP.2.7": N_("Independence, and the union of two events"),
        "AP.2.8": N_("Random variables and their distributions"),
        "AP.2.9": N_("A random variable's mean and standard deviation"),
        "AP.2.10": N_("The binomial distribution"),
        "AP.2.11": N_("The normal distribution"),
        "AP.2.12": N_("Sampling distributions and the central limit theorem"),
    },
)
COMMON_CORE = Syllabus(
    "Common Core",
    N_(
        "The mathematics standards of 2010, for grade 7 and high school. (+) marks the standards for "
        "advanced courses."
    ),
    {
        "7.SP.C.5": N_("A chance as a number from 0 to 1"),
        "7.SP.C.6": N_("Estimating a chance from long-run frequency"),
        "7.SP.C.7": N_("Probability models, compared with results"),
        "7.SP.C.8": N_("Compound events by list, table, tree and simulation"),
        "HSS-CP.A.1": N_("Events as parts of a sample space; 'or' and 'not'"),
        "HSS-CP.A.2": N_("Independence and multiplying"),
        "HSS-CP.A.3": N_("Conditional probability"),
        "HSS-CP.A.4": N_("Two-way tables"),
        "HSS-CP.A.5": N_("Conditioning and independence in everyday words"),
        "HSS-CP.B.6": N_("A conditional probability as a share of outcomes"),
        "HSS-CP.B.7": N_("The addition rule"),
        "HSS-CP.B.8": N_("The general multiplication rule (+)"),
        "HSS-CP.B.9": N_("Counting with permutations and combinations (+)"),
        "HSS-MD.A.1": N_("Random variables and their graphs (+)"),
        "HSS-MD.A.2": N_("Expected value (+)"),
        "HSS-MD.A.3": N_("Distributions worked out from a model (+)"),
        "HSS-MD.A.4": N_("Distributions estimated from data (+)"),
        "HSS-MD.B.5": N_("Comparing choices by expected value (+)"),
        "HSS-MD.B.6": N_("Fair decisions (+)"),
        "HSS-MD.B.7": N_("Analysing strategies (+)"),
        "HSS-IC.A.1": N_("Inference from a sample"),
        "HSS-IC.A.2": N_("Whether results fit a model"),
        "HSS-IC.B.4": N_("Margins of error, by simulation"),
        "HSS-IC.B.5": N_("Comparing two treatments in an experiment"),
        "HSS-ID.A.4": N_("Fitting the normal curve, and estimating shares with it"),
    },
)
SYLLABUSES = (GCSE, AP, COMMON_CORE)
STANDARDS = {code: words for syllabus in SYLLABUSES for code, words in syllabus.standards.items()}
