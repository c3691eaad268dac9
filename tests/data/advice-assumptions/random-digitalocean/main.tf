terraform {
required_providers {
digitalocean = { source = "registry.terraform.io/hashicorp/digitalocean" }
 }
}
provider "digitalocean" {
token="t"
api_endpoint="http://127.0.0.1:5000"
spaces_endpoint="http://127.0.0.1:5000"
 }
resource "terraform_data" "later" {
  }

resource "digitalocean_database_firewall" "r68" {
  cluster_id = terraform_data.later.id
  rule {
    type = "k8s"
    value = "beta"
  }
  rule {
    type = "k8s"
    value = "alpha"
  }
}
