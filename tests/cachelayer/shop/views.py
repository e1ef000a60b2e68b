from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path

from cachelayer import NotFound, cached

from .models import Product


@cached("product:{pk}", fresh_for=60, tags=("product:{pk}",))
def product(pk: int) -> Product:
    return get_object_or_404(Product, pk=pk)


@cached("price:{pk}", fresh_for=60)
async def price(pk: int):
    return (await Product.objects.aget(pk=pk)).price


@cached("coupon", fresh_for=60)
def coupon() -> str:
    raise NotFound


async def price_page(request, pk):
    return HttpResponse(str(await price(pk)))


urlpatterns = [
    path("products/<int:pk>/", lambda request, pk: HttpResponse(product(pk).name)),
    path("prices/<int:pk>/", price_page),
    path("coupon/", lambda request: HttpResponse(coupon())),
]
