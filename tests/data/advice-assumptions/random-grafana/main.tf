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

resource "grafana_data_source_cache_config" "r76" {
  datasource_uid = "delta"
  ttl_queries_ms = sensitive(32)
  ttl_resources_ms = 60
  org_id = "beta"
}
