"""Flags that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

WorkspaceFlag = Annotated[Path, Parameter(name=["--workspace", "-w"], help="The workspace folder.")]
JsonFlag = Annotated[bool, Parameter(name="--json", help="Print JSON.")]
JobsFlag = Annotated[int | None, Parameter(help="How many cores to use. By default, all.")]
MemoryFlag = Annotated[
    str | None,
    Parameter(help="The most memory to use, as in 6GB. By default 2GB a core, up to half of all."),
]
EngineFlag = Annotated[Literal["duckdb", "spark"], Parameter(help="What runs the stages.")]
MasterFlag = Annotated[
    str | None, Parameter(help="Spark's master URL. By default, what Spark's configuration says.")
]
MaxTitlesFlag = Annotated[
    int | None,
    Parameter(
        help="The most titles of a wiki to align ahead of time, at first 50,000. "
        "Rarer ones are ranked when they are looked up."
    ),
]
LangFlag = Annotated[
    str | None, Parameter(help="The wiki's code, if neither a dump's header nor its name tells.")
]
AllowPartialFlag = Annotated[
    bool, Parameter(help="Keep the whole pages of a dump that is cut short or damaged.")
]
ReplaceFlag = Annotated[
    bool, Parameter(help="Drop the workspace's languages that are not among these inputs.")
]
NoPublishFlag = Annotated[
    bool, Parameter(help="Hold the build for review, until `wikiweave publish`.")
]
TemplatesFlag = Annotated[
    Path | None, Parameter(help="A TOML file that says which text further templates show.")
]
DateFlag = Annotated[
    str | None, Parameter(help="The dump run, as 20261201. By default the newest complete one.")
]
MirrorFlag = Annotated[
    str | None, Parameter(help="The dump server's URL. By default Wikimedia's own.")
]
PartnersFlag = Annotated[
    str | None,
    Parameter(help="Large wikis, as in en,lv, of which to download only the same subjects."),
]
PartnerApiFlag = Annotated[
    str | None,
    Parameter(help="The Action API for --partners, with {lang} for the wiki's code."),
]
ContactFlag = Annotated[
    str | None, Parameter(help="Your email address or web page, which Wikimedia asks for.")
]
AccessTokenFlag = Annotated[
    str | None,
    Parameter(
        help="An OAuth 2 token for the Action API, which raises Wikimedia's rate limit. "
        "Other users of this machine can see a flag, so prefer WIKIWEAVE_ACCESS_TOKEN."
    ),
]
UrlFlag = Annotated[
    str | None,
    Parameter(
        env_var="WIKIWEAVE_URL",
        help="The address at which people reach the server, as in https://example.org/weave.",
    ),
]
LiveFlag = Annotated[bool, Parameter(help="Read today's articles from the wikis' Action API.")]
ApiUrlFlag = Annotated[
    str | None,
    Parameter(help="The Action API's address, with {lang} for the wiki's code. Implies --live."),
]
DeviceFlag = Annotated[
    str | None,
    Parameter(
        env_var="WIKIWEAVE_DEVICE",
        help="Where models run: cpu, cuda, cuda:1 or mps. By default a GPU, if there is one.",
    ),
]
EncoderFlag = Annotated[
    str | None,
    Parameter(
        help="A sentence-transformers model for titles, or `none`. "
        "By default LaBSE, or `none` without the neural extra."
    ),
]
LabelsFlag = Annotated[
    str | None,
    Parameter(
        help="A table of right answers, to rank first and, from 50, to retrain on. "
        "The workspace keeps them until another file, or `none`, is given."
    ),
]
PresetFlag = Annotated[
    Literal["default", "paper"] | None, Parameter(help="`paper` is the section paper's own method.")
]
InferenceFlag = Annotated[
    Literal["local", "global", "global-no-synonyms"] | None,
    Parameter(
        help="Score each pair of titles alone, or all together in PSL. "
        "By default local, or global for the paper's method."
    ),
]
PairsFlag = Annotated[
    str | None,
    Parameter(help="Only these pairs, as in en-es,en-ja, or the hub en with every wiki."),
]
KeptPairsFlag = Annotated[
    str | None,
    Parameter(
        help="Only these pairs, as in en-es,en-ja, or the hub en with every wiki. "
        "The workspace keeps them until others, or `all`, are given."
    ),
]


def listed(comma_separated: str | None) -> list[str]:
    return [item.strip() for item in (comma_separated or "").split(",") if item.strip()]
