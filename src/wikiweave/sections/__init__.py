"""Section titles across wikis, and what an article lacks. Each layer uses only those before it.

settings, labels/     what the user chose, and what people have labelled
roles/                what each title is for, such as references or external links
evidence/             what the articles and the concept table say of titles
ranking/              scoring candidate titles, on arrays
alignment/            the stages that store the ranker's guesses in a workspace
titles/               the title index: guesses, overridden by labels, and roles
matching/             which sections of two articles are counterparts
advice/               comparing and recommending
exports/, evaluation/
"""
