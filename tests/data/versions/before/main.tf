resource "random_pet" "name" {
  keepers = { image = "one", "a.b" = "dotted" }
}

resource "random_password" "admin" {
  length = 12
}

resource "random_shuffle" "zones" {
  input = ["a", "b", "c", "d", "e", "f", "g"]
  seed  = "fixed"
}

resource "null_resource" "worker" {
  count    = 2
  triggers = { name = random_pet.name.id, policy = jsonencode({ Allow = ["read"], Version = 1 }) }

  lifecycle {
    create_before_destroy = true
  }
}

resource "null_resource" "tainted" {}

resource "null_resource" "queue" {
  for_each = toset(["in", "out box"])
}

resource "local_file" "script" {
  filename = "script.sh"
  content  = "#!/bin/sh\n- first\n\n  indented\nlast\n"
}

resource "tls_private_key" "key" {
  algorithm = "ED25519"
}

resource "tls_cert_request" "request" {
  private_key_pem = tls_private_key.key.private_key_pem
  dns_names       = ["a.example.com"]

  subject {
    common_name  = "example.com"
    organization = "Before"
  }
}

output "name" {
  value = random_pet.name.id
}
