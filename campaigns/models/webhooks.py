from django.db import models

from campaigns.models.campaigns import Campaign


class Webhook(models.Model):
    """A campaign's Discord webhook.

    Only the parts of its address are stored, so it cannot point anywhere but Discord.
    """

    campaign = models.OneToOneField(Campaign, on_delete=models.CASCADE, related_name="webhook")
    discord_id = models.CharField(max_length=20)
    token = models.CharField(max_length=200)
    thread_id = models.CharField(max_length=20, blank=True)

    rolls = models.BooleanField(default=True)
    levels = models.BooleanField(default=True)
    recaps = models.BooleanField(default=True)

    delivered = models.DateTimeField(null=True)
    failed = models.DateTimeField(null=True)
    failure = models.CharField(max_length=300, blank=True)
    # Discord restricts a server that keeps calling a webhook that is gone.
    stopped = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Webhook {self.discord_id}"

    @property
    def is_failing(self) -> bool:
        return self.failed is not None and (self.delivered is None or self.delivered < self.failed)
