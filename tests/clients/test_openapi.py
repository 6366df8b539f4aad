import subprocess
import sys
from pathlib import Path

import requests

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_schema_conformance",
    "ignored_auth",
    "unsupported_method",
]


def schemathesis(server, folder, *options):
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/schema/", "--seed=1", *options]
    command += ["--phases=fuzzing", "--generation-database=none", "--suppress-health-check=all"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_document_is_exact_for_a_key(server, tmp_path):
    key = f"--header=Authorization: Bearer {server.key}"
    schemathesis(server, tmp_path, key, "--exclude-tag=site", "--max-examples=25", f"--checks={','.join(CHECKS)}")


def test_the_document_is_exact_for_a_member_of_the_site(server, tmp_path):
    token = "a" * 32
    member = {"username": "ada", "password": "plain mossy lantern"}
    headers = {"X-CSRFToken": token, "Cookie": f"csrftoken={token}"}
    cookies = requests.post(f"{server.url}/api/v1/site/register/", json=member, headers=headers).cookies
    signed_in = [
        f"--header=X-CSRFToken: {token}",
        f"--header=Cookie: csrftoken={token}; sessionid={cookies['sessionid']}",
    ]
    # These would sign the member out, or spend the run on hashing passwords.
    chosen = ["--include-tag=site", "--exclude-path-regex=session|register|erase|password"]
    schemathesis(server, tmp_path, *signed_in, *chosen, "--max-examples=10", f"--checks={','.join(CHECKS[:4])}")
