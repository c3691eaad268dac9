resource "random_pet" "name" {
  keepers = { image = "two", "a.b" = "dotted" }
}

resource "random_password" "admin" {
  length = 16
}

resource "random_shuffle" "zones" {
  input = ["a", "b", "c", "d", "new", "e", "f", "g"]
  seed  = "fixed"
}

resource "null_resource" "worker" {
  count    = 1
  triggers = { name = random_pet.name.id, policy = jsonencode({ Allow = ["read", "write"], Version = 1 }) }

  lifecycle {
    create_before_destroy = true
  }
}

resource "null_resource" "tainted" {}

resource "null_resource" "queue" {
  for_each = toset(["in", "new box"])
}

resource "local_file" "script" {
  filename = "script.sh"
  content  = "#!/bin/sh\n- first\n\n  altered\nlast\n"
}

resource "tls_private_key" "key" {
  algorithm = "ED25519"
}

resource "tls_cert_request" "request" {
  private_key_pem = tls_private_key.key.private_key_pem
  dns_names       = ["a.example.com", "b.example.com"]

  subject {
    common_name  = "example.com"
    organization = "After"
  }
}

output "name" {
  value = random_pet.name.id
}

data "local_file" "script" {
  filename = local_file.script.id == "" ? "none" : "script.sh"
}
