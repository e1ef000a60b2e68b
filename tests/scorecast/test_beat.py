from celery import Celery
from django.conf import settings
from django.utils.module_loading import import_string


def test_while_no_worker_takes_them_at_most_one_warm_up_waits(redis):
    app = Celery(broker=f"redis+socket://{settings.REDIS_SOCKET}", set_as_current=False)
    app.conf.beat_schedule = settings.CELERY_BEAT_SCHEDULE
    scheduler = import_string(settings.CELERY_BEAT_SCHEDULER.replace(":", "."))(app)
    for _ in range(2):
        for _ in range(5):
            scheduler.apply_entry(scheduler.schedule["warm"], scheduler.producer)
        assert redis.llen("bulk") == 1
        redis.delete("bulk")
