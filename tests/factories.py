"""Factories for stored test data. Whatever has a writer in the product is made by that writer."""

import json
from pathlib import Path

import factory
from factory.django import DjangoModelFactory, Password

from accounts.models import FormReceipt, User
from campaigns.models import Campaign, Member, Webhook
from characters import drafts
from characters.models import Character
from compendium.keys import name_from
from compendium.models import Ban, Share
from emberfall import parties
from emberfall.models import SavedParty
from encounters import saved_blocks
from encounters.models import SavedBlock
from rules.emberfall.creation import READY_MADE, Founding
from rules.emberwatch.combat.stat_blocks import StatBlock
from rules.emberwatch.creation.build import Build
from tests.fixtures.clients import PASSWORD

SAMPLES = Path(__file__).parent / "samples"


def sample(name):
    return json.loads((SAMPLES / f"{name}.json").read_text(encoding="utf-8"))


class UserFactory(DjangoModelFactory):
    """`UserFactory(guest=True)` has no password, like a real guest."""

    class Meta:
        model = User

    class Params:
        guest = factory.Trait(is_guest=True, password=Password(None))

    username = factory.Sequence("user{}".format)
    password = Password(PASSWORD)


class FormReceiptFactory(DjangoModelFactory):
    """The record that a form was sent, and so will not count again."""

    class Meta:
        model = FormReceipt

    digest = factory.Sequence("{:040x}".format)


class MemberFactory(DjangoModelFactory):
    class Meta:
        model = Member

    campaign = factory.SubFactory("tests.factories.CampaignFactory")
    user = factory.SubFactory(UserFactory)


class CampaignFactory(DjangoModelFactory):
    """A campaign with a GM: a new user, or the one in `CampaignFactory(gm__user=gail)`."""

    class Meta:
        model = Campaign
        skip_postgeneration_save = True

    name = factory.Sequence("Road {}".format)
    gm = factory.RelatedFactory(MemberFactory, "campaign", is_gm=True)


class DraftFactory(DjangoModelFactory):
    """An unfinished character: blank or `like` a sample, with any `choices`. Its owner joins its `campaign`."""

    class Meta:
        model = Character

    owner = factory.SubFactory(UserFactory)
    campaign = None
    like = None
    choices = {}

    @classmethod
    def _create(cls, model_class, owner, campaign, like, choices):
        if campaign:
            campaign.members.get_or_create(user=owner)
        build = Build(**(sample(like) if like else {}) | choices)
        return drafts.start_draft(owner, build, campaign_id=campaign and campaign.pk)


class CharacterFactory(DraftFactory):
    """A finished character: Brin, or `CharacterFactory(like="corra", choices={"shield": None})`."""

    like = "brin"

    @classmethod
    def _create(cls, model_class, **fields):
        draft = super()._create(model_class, **fields)
        return drafts.finish(draft.owner, draft.pk).character


class ShareFactory(DjangoModelFactory):
    """A user's library of homebrew, shared with a campaign."""

    class Meta:
        model = Share

    campaign = factory.SubFactory(CampaignFactory)
    owner = factory.SubFactory(UserFactory)


class BanFactory(DjangoModelFactory):
    """A campaign's ban on the Talent Aquatic, or on `BanFactory(kind="gear", key="sword")`."""

    class Meta:
        model = Ban

    campaign = factory.SubFactory(CampaignFactory)
    kind = "talents"
    key = "aquatic"
    name = factory.LazyAttribute(lambda ban: name_from(ban.key))


class SavedBlockFactory(DjangoModelFactory):
    """A stat block in a GM's bestiary, with any fields of `SavedBlockFactory(block__name="Eel")`."""

    class Meta:
        model = SavedBlock

    campaign = factory.SubFactory(CampaignFactory)
    block = factory.Dict({"name": "Bog wight", "hp": 20})

    @classmethod
    def _create(cls, model_class, campaign, block):
        gm = campaign.members.filter(is_gm=True).first().user
        return saved_blocks.write(gm, campaign.pk, StatBlock(**block))


class WebhookFactory(DjangoModelFactory):
    class Meta:
        model = Webhook

    campaign = factory.SubFactory(CampaignFactory)
    discord_id = "1234"
    token = "not-a-real-token"


class EmberfallPartyFactory(DjangoModelFactory):
    """A party of ready-made heroes, named by their keys."""

    class Meta:
        model = SavedParty

    owner = factory.SubFactory(UserFactory)
    name = "The Lantern Band"
    heroes = ("hedda", "pim", "isaude")

    @classmethod
    def _create(cls, model_class, owner, name, heroes):
        return parties.create(owner, Founding(name=name, heroes=[READY_MADE[key] for key in heroes]))
