from celery import shared_task

from .entry import Origin
from .refresh import TASK, perform
from .registry import job_for


@shared_task(name=TASK, ignore_result=True)
def refresh(key: str, function: str, arguments: str, after: float, token: str) -> None:
    if job := job_for(Origin(key, function, bytes.fromhex(arguments)), after):
        perform(job, token)
