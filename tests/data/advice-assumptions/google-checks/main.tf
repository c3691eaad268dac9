terraform {
required_providers {
google = { source = "registry.terraform.io/hashicorp/google" }
 }
}
provider "google" {
project="made-up"
region="europe-west1"
zone="europe-west1-b"
access_token="t"
request_timeout="1s"
 }
resource "terraform_data" "later" {
  }

resource "google_compute_ssl_policy" "c2" {
  name = "s"
  profile = "CUSTOM"
  custom_features = ["TLS_RSA_WITH_AES_128_GCM_SHA256"]
}
resource "google_logging_project_sink" "c4" {
  name = "s"
  destination = "d"
  unique_writer_identity = true
  bigquery_options {
    use_partitioned_tables = true
  }
}
resource "google_cloud_scheduler_job" "c6" {
  name = "j"
  http_target {
    uri = "http://127.0.0.1/"
    oidc_token {
      service_account_email = "a"
    }
  }
}
