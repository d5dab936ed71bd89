"""Downloads for a caller that is not Vitrine. Under Vitrine, it is the server that fetches remote files."""

import asyncio
import ipaddress
import re
import socket
from pathlib import Path

import httpx

from vitrine.agent.local_files import setting
from vitrine.agent.task_client import trusted_certificates

MAX_BYTES = 10 * 2**30
MAX_REDIRECTS = 5
DEEPLYNX_ITEM = re.compile(r"deeplynx://organizations/(\d+)/projects/(\d+)/items/(\d+)/?", re.IGNORECASE)
GLOBAL_V6 = ipaddress.ip_network("2000::/3")
# Azure's host services, and the ranges that carry an IPv4 address inside.
SPECIAL = [ipaddress.ip_network(network) for network in ("168.63.129.16/32", "2001::/23", "2002::/16")]


def is_public_address(text: str) -> bool:
    address = ipaddress.ip_address(text)
    is_unicast = address in GLOBAL_V6 if address.version == 6 else not address.is_multicast
    return address.is_global and is_unicast and not any(address in network for network in SPECIAL)


async def download_remote(uri: str, target: Path) -> None:
    scheme = uri.partition(":")[0].lower()
    if scheme not in ("http", "https", "deeplynx"):
        raise FileNotFoundError(f"Artifacts at {scheme}: URIs can be read only in a task that Vitrine started.")
    try:
        async with httpx.AsyncClient(timeout=30, trust_env=False, verify=trusted_certificates()) as http:
            await (_from_deeplynx if scheme == "deeplynx" else _from_web)(http, uri, target)
    except (httpx.HTTPError, socket.gaierror) as cause:
        raise OSError("The download failed or was cut off. Try again later.") from cause


async def _from_web(http: httpx.AsyncClient, uri: str, target: Path) -> None:
    url = httpx.URL(uri)
    for _ in range(MAX_REDIRECTS + 1):
        # The connection goes to the very address that was checked.
        checked = url.copy_with(host=await _checked_address(url))
        headers = {"Host": url.netloc.decode(), "Connection": "close"}
        async with http.stream("GET", checked, headers=headers, extensions={"sni_hostname": url.host}) as response:
            if not response.has_redirect_location:
                return await _save(response, target)
            url = url.join(response.headers["Location"])
    raise OSError(f"The download was redirected more than {MAX_REDIRECTS} times.")


async def _checked_address(url: httpx.URL) -> str:
    port = url.port or (443 if url.scheme == "https" else 80)
    found = await asyncio.get_running_loop().getaddrinfo(url.host, port, type=socket.SOCK_STREAM)
    addresses = [str(entry[4][0]) for entry in sorted(found, key=lambda entry: entry[0])]
    listed = {host.strip().lower() for host in setting("Artifacts__AllowedPrivateHosts").split(",")}
    if not (listed & {url.host, f"{url.host}:{port}"} or all(map(is_public_address, addresses))):
        raise PermissionError(f"{url.host} is a private address, and Artifacts__AllowedPrivateHosts does not list it.")
    return addresses[0]


async def _from_deeplynx(http: httpx.AsyncClient, uri: str, target: Path) -> None:
    if not (item := DEEPLYNX_ITEM.fullmatch(uri)):
        raise FileNotFoundError("Name a DeepLynx file by its ids, as deeplynx://organizations/1/projects/2/items/3.")
    base, key, secret = (setting(f"DeepLynx__{name}") for name in ("BaseUrl", "ApiKey", "ApiSecret"))
    if not (base and key and secret):
        raise PermissionError("Set DeepLynx__BaseUrl, DeepLynx__ApiKey and DeepLynx__ApiSecret to read this.")
    base = base.rstrip("/")
    sign_in = await http.post(
        f"{base}/oauth/tokens", json={"apiKey": key, "apiSecret": secret, "expirationMinutes": 60}
    )
    if not sign_in.is_success:
        raise PermissionError("DeepLynx refused the key. Check DeepLynx__ApiKey and DeepLynx__ApiSecret.")
    token = sign_in.text.strip().strip('"')
    url = f"{base}/organizations/{item[1]}/projects/{item[2]}/files/{item[3]}"
    async with http.stream("GET", url, headers={"Authorization": f"Bearer {token}"}, follow_redirects=True) as response:
        await _save(response, target)


async def _save(response: httpx.Response, target: Path) -> None:
    if not response.is_success:
        raise OSError(f"The file's server answered {response.status_code}.")
    with target.open("wb") as file:
        async for chunk in response.aiter_bytes():
            file.write(chunk)
            if file.tell() > MAX_BYTES:
                raise OSError(f"The file is larger than {MAX_BYTES // 2**30} GiB.")
