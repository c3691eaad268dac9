terraform {
required_providers {
grafana = { source = "registry.terraform.io/hashicorp/grafana" }
 }
}
provider "grafana" {
url="http://127.0.0.1:5000"
auth="a:b"
retries=0
cloud_api_url="http://127.0.0.1:5000"
sm_url="http://127.0.0.1:5000"
oncall_url="http://127.0.0.1:5000"
cloud_provider_url="http://127.0.0.1:5000"
connections_api_url="http://127.0.0.1:5000"
fleet_management_url="http://127.0.0.1:5000"
k6_url="http://127.0.0.1:5000"

 }
resource "terraform_data" "later" {
  }

resource "grafana_apps_secret_keeper_activation_v1beta1" "r33" {
  metadata {
    uid = "alpha"
    folder_uid = "delta"
  }
}
resource "grafana_apps_alertenrichment_alertenrichment_v1beta1" "r49" {
  metadata {
    folder_uid = "omega"
    uid = "beta"
  }
  spec {
    title = "delta"
    receivers = ["delta", "delta"]
  }
}
