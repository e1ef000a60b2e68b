from decimal import Decimal

from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver

from cachelayer import cached, purge_tag


class Category(models.Model):
    name = models.CharField(max_length=20)

    def __str__(self):
        return self.name


class Label(models.Model):
    name = models.CharField(max_length=20)

    def __str__(self):
        return self.name


class Product(models.Model):
    name = models.CharField(max_length=20)
    price = models.DecimalField(max_digits=6, decimal_places=2)
    category = models.ForeignKey(Category, models.CASCADE, related_name="products")
    labels = models.ManyToManyField(Label)
    manual = models.FileField(blank=True)
    added = models.DateTimeField(auto_now_add=True)

    def __str__(self):
        return self.name

    @cached("total:{self}:{count}", fresh_for=60, tags=("product:{self}",))
    def total(self, count: int = 1) -> Decimal:
        return self.price * count


@receiver(post_save, sender=Product)
def product_saved(instance, **kwargs):
    purge_tag(f"product:{instance.pk}")
