from typing import Any

from django.core.management import BaseCommand

from common.limits import all_limits


class Command(BaseCommand):
    help = "Lists every settable limit: the variable that sets it, its value, and what a user is told."

    def handle(self, **options: Any) -> str:
        return "\n".join(f"{limit.variable}={limit.most}  # {limit.refusal.message}" for limit in all_limits())
