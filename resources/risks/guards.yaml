# Resources that guard others, and resources that lift a guard. See docs/risk-rules.md.
version: 1
lists:
  # The kinds of well-known custom resources, as manifests name them.
  manifest_guards: >-
    kubernetes_{*_policy,*_authentication,constraint_template,k8s*,*_policy_binding,scheduled_backup,schedule}

rules:
  - id: public-access-block-destroyed
    compare: destroyed
    kind: exposure
    severity: high
    says: public access is no longer blocked
    on: delete
    types: >-
      aws_s3_{bucket,account}_public_access_block azurerm_storage_account_network_rules
      azurerm_{subnet,network_interface}_*security_group_association *_block_public_access{,_options,_configuration}
      azurerm_{signalr_service,web_pubsub}_network_acl
  - id: guardrail-destroyed
    compare: destroyed
    kind: protection
    severity: high
    says: what it forbade is allowed again
    on: delete
    types: >-
      aws_organizations_policy{,_attachment} awscc_organizations_policy aws_controltower_control
      aws_ssoadmin_permissions_boundary_attachment aws_iam_account_password_policy azurerm_management_lock
      azurerm_{management_group,subscription,resource_group,resource}_policy_assignment
      google_{org_policy_policy,organization_policy,project_organization_policy,folder_organization_policy}
      google_{iam_deny_policy,resource_manager_lien}
      google_{access_context_manager_service_perimeter,binary_authorization_policy}
      github_{branch_protection,branch_protection_v3,repository_ruleset,organization_ruleset}
      kubernetes_{network_policy,validating_webhook_configuration,pod_disruption_budget}{,_v1}
      awscc_controltower_enabled_control
      *_{controltower_landing_zone,fms_policy,glacier_vault_lock,backup_legal_hold,vpclattice_auth_policy}
      aws_ec2_instance_metadata_defaults azurerm_{data_protection_resource_guard,network_security_perimeter_association}
      google_{org_policy_custom_constraint,iam_principal_access_boundary_policy}
      google_{iam_access_boundary_policy,bigquery_row_access_policy}
      google_access_context_manager_service_perimeter_resource
      google_{access_context_manager_service_perimeters,secure_source_manager_branch_rule}
      *_{guardrail,safeguard,safety_rule,posture_deployment,authz_policy,guard_hook,resource_guard_association}
      *_{approval_rule_template_association,access_approval_settings,data_cells_filter,vpc_service_controls}
      *_{ip_access_settings_association,organization_security_policy_association,encryption_control}
      github_repository_tag_protection kubernetes_validating_admission_policy{,_v1} google_iam_*_policy_binding
      *_organizations_organization $manifest_guards
  - id: watch-destroyed
    compare: destroyed
    kind: protection
    says: what it recorded or detected goes unseen
    on: delete
    types: >-
      aws_{cloudtrail,flow_log,guardduty_detector}
      aws_{securityhub_account,macie2_account,inspector2_enabler,s3_bucket_logging}
      aws_{config_configuration_recorder,config_config_rule,accessanalyzer_analyzer,wafv2_web_acl_logging_configuration}
      awscc_{cloudtrail_trail,ec2_flow_log,guardduty_detector,securityhub_hub}
      azurerm_{monitor_diagnostic_setting,network_watcher_flow_log,security_center_subscription_pricing}
      azurerm_mssql_{server,database}_extended_auditing_policy azurerm_mssql_server_security_alert_policy
      *_{logging_configuration,auditing_policy,audit_logging} aws_route53_{query_log,resolver_query_log_config}
      google_logging_{project,folder,organization}_sink google_{project,folder,organization}_iam_audit_config
      *_{conformance_pack,detective_graph,guardduty_malware_protection_plan}
      *_{guardduty_member,registry_scanning_configuration,access_log_subscription}
      aws_{guardduty_detector_feature,guardduty_organization_configuration}
      aws_{securityhub_standards_subscription,redshift_logging,rds_cluster_activity_stream}
      aws_config_{delivery_channel,organization_managed_rule}
      awscc_{config_config_rule,accessanalyzer_analyzer,macie_session,securityhub_standard}
      *_{security_alert_policy,vulnerability_assessment}
      *_{diagnostic_setting,vpc_flow_logs_config,resolver_query_log_config_association}
      azurerm_{security_center_storage_defender,sentinel_log_analytics_workspace_onboarding}
      *_{logging,logging_options,logging_config,logging_config_association,log_delivery_configuration,log_source}
      *_{audit_configuration,threat_detector,log_subscription,publishing_destination,security_center_setting}
      *_{securityhub_account_v2,securityhub_hub_v2,security_solution,dependabot_security_updates}
      azurerm_sentinel_data_connector_* aws_config_{organization_custom*rule,configuration_recorder_status}
      google_{logging_billing_account_sink,cloud_ids_endpoint}
      azurerm_{monitor_activity_log_alert,security_center_contact,sentinel_alert_rule_*} google_scc_*notification_config
      *_session_logger google_scc_*_custom_module
  - id: shield-destroyed
    compare: destroyed
    kind: protection
    says: what it protected is left without it
    on: delete
    types: >-
      aws_{wafv2_web_acl,wafv2_web_acl_association,shield_protection,networkfirewall_firewall,ebs_encryption_by_default}
      aws_{backup_plan,backup_selection,backup_vault_lock_configuration,dlm_lifecycle_policy,efs_backup_policy}
      aws_s3_bucket_{versioning,replication_configuration}
      aws_s3_bucket_{object_lock_configuration,server_side_encryption_configuration} aws_secretsmanager_secret_rotation
      awscc_{wafv2_web_acl_association,backup_backup_plan,backup_backup_selection}
      azurerm_{backup_protected_vm,backup_protected_file_share}
      azurerm_{web_application_firewall_policy,cdn_frontdoor_security_policy}
      *_{backup_policy,backup_schedule,backup_plan}
      *_{encryption,immutability_policy,threat_protection,customer_managed_key}
      azurerm_data_protection_backup_instance_* google_compute_{security_policy,disk_resource_policy_attachment}
      aws_{waf_web_acl,wafregional_web_acl,wafregional_web_acl_association}
      aws_{route53_hosted_zone_dnssec,redshift_snapshot_copy,redshift_snapshot_schedule}
      *_{replication_configuration,resolver_firewall_rule_group_association,rbin_rule}
      *_{disaster_recovery_config,firewall_policy_association,data_protection_policy}
      aws_db_instance_automated_backups_replication
      awscc_{networkfirewall_firewall,shield_protection,secretsmanager_rotation_schedule,route53_dnssec}
      azurerm_{network_ddos_protection_plan,cdn_frontdoor_firewall_policy}
      azurerm_{frontdoor_firewall_policy,site_recovery_replicated_vm,storage_object_replication} azurerm_backup_policy_*
      google_compute_region_security_policy
      google_{compute_region_disk_resource_policy_attachment,backup_dr_backup_plan_association} aws_network_acl
      awscc_ec2_network_acl
      *_{encryption_settings,encryption_config,encryption_configuration,encryption_spec,cmek_config}
      *_{replication,replicator,snapshot_policy,snapshot_schedule_association,rotation_policy,https_redirection_policy}
      *_{web_acl_rule,web_acl_rule_group_association,firewall_endpoint_association,redrive_policy,default_kms_key}
      *_{server_key,workspace_key,replication_policy_association,replicated_vm,linked_server} *_recovery_plan
      *_wafv2_rule_group *_networkfirewall_{rule_group,firewall_policy}
      awscc_{redshift_snapshot_schedule,route53resolver_firewall_rule_group_association}
      *_inspection_{configuration,policy}

  - {id: audit-excluded, compare: created, kind: protection, says: it drops audit logs, types: google_logging_*_exclusion,
     when: {filter: "*audit*"}}
  - id: tenant-delegated
    compare: created
    kind: access
    says: it lets another tenant manage the scope
    types: azurerm_lighthouse_assignment
  - id: pods-evicted
    compare: created
    kind: outage
    says: it evicts the pods that do not tolerate it
    types: kubernetes_node_taint
    when: {taint.effect: NoExecute}
  - id: guardrail-exemption
    compare: created
    kind: protection
    says: it exempts something from a guardrail
    types: azurerm_*_policy_exemption *_vpc_block_public_access_exclusion
  - {id: environment-unguarded, compare: destroyed, kind: protection, says: deployments no longer wait for a review,
     on: delete, types: github_repository_environment, when: {reviewers: block}}
  - id: policy-overwritten
    compare: created
    kind: access
    severity: high
    says: it overwrites every binding that was made by other means
    types: google_{project,folder,organization}_iam_policy
  - id: long-lived-key
    compare: created
    kind: access
    severity: low
    says: it is a credential that does not expire
    types: aws_iam_access_key google_service_account_key aws_iam_user_login_profile
