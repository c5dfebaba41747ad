"""`run`, the main job."""

import wikiweave
from wikiweave.cli.corpus import print_corpus
from wikiweave.cli.links import print_run
from wikiweave.cli.options import (
    AccessTokenFlag,
    AllowPartialFlag,
    ContactFlag,
    DateFlag,
    DeviceFlag,
    EncoderFlag,
    EngineFlag,
    InferenceFlag,
    JobsFlag,
    JsonFlag,
    KeptPairsFlag,
    LabelsFlag,
    LangFlag,
    MasterFlag,
    MaxTitlesFlag,
    MemoryFlag,
    MirrorFlag,
    NoPublishFlag,
    PartnerApiFlag,
    PartnersFlag,
    PresetFlag,
    ReplaceFlag,
    TemplatesFlag,
    WorkspaceFlag,
    listed,
)
from wikiweave.cli.printing import print_json
from wikiweave.cli.sections import print_aligned


def run(
    *inputs: str,
    workspace: WorkspaceFlag,
    sample: bool = False,
    wikis: str | None = None,
    partners: PartnersFlag = None,
    date: DateFlag = None,
    mirror: MirrorFlag = None,
    api_url: PartnerApiFlag = None,
    contact: ContactFlag = None,
    access_token: AccessTokenFlag = None,
    train_links: str | None = None,
    encoder: EncoderFlag = None,
    labels: LabelsFlag = None,
    preset: PresetFlag = None,
    inference: InferenceFlag = None,
    pairs: KeptPairsFlag = None,
    max_titles: MaxTitlesFlag = None,
    lang: LangFlag = None,
    templates: TemplatesFlag = None,
    allow_partial: AllowPartialFlag = False,
    replace: ReplaceFlag = False,
    no_publish: NoPublishFlag = False,
    jobs: JobsFlag = None,
    memory: MemoryFlag = None,
    engine: EngineFlag = "duckdb",
    master: MasterFlag = None,
    device: DeviceFlag = None,
    as_json: JsonFlag = False,
) -> None:
    """Build the corpus, align its section titles and write a report. Repeat it to resume.

    Parameters
    ----------
    inputs
        Dumps, concept tables, or folders of them.
    sample
        Use the small model-written wiki that comes with wikiweave.
    wikis
        Download these wikis first, as in ltg,lv, or the set 15 or 100.
    train_links
        Also train this Hugging Face encoder to predict links.
    """
    wikiweave.use_device(device)
    result = wikiweave.run(
        [*inputs, *(wikiweave.sample_inputs() if sample else [])],
        workspace,
        wikis=listed(wikis),
        partners=listed(partners),
        date=date,
        mirror=mirror,
        api_url=api_url,
        contact=contact,
        access_token=access_token,
        encoder=encoder,
        labels=labels,
        preset=preset,
        inference=inference,
        link_model=train_links,
        pairs=listed(pairs),
        max_titles=max_titles,
        lang=lang,
        templates=templates,
        allow_partial=allow_partial,
        replace=replace,
        publish=not no_publish,
        jobs=jobs,
        memory=memory,
        engine=engine,
        master=master,
    )
    if as_json:
        print_json(result)
        return
    print_corpus(result.corpus, reasons=False)
    if result.pairs:
        print()
        print_aligned(result.pairs)
    if result.link_run:
        print()
        print_run(result.link_run)
    print(f"\nReport: {result.report}")
