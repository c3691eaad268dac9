# What holds in every provider: the words in the name of a switch or a block. They are applied
# where no other rule knows the attribute better. See docs/risk-rules.md.
version: 1
lists:
  negations: disable disabled no not non skip bypass ignore exclude exclusion without suspend suspended paused deactivated
  # Their values are the user's own words, or choose something that is not a level.
  names: name *_name names *_names id *_id *_ids *_arn *_arns description comment key *_key prefix *_prefix path
    namespace image tag tier *_tier environment branch pattern container bucket
  probes: health* probe* http_get monitor_config uptime*
  outbound: egress outbound destination* dest dst nat route routes router routing next_hop
  # Their own comparisons weigh these.
  firewall_types: >-
    *_security_group{,_rule,_ingress,_egress,_ingress_rule,_egress_rule} *_network_acl{,_rule} *_network_security_rule
    google_compute_firewall *_firewall_policy_{rule,with_rules} aws_lightsail_instance_public_ports
    azurerm_firewall_*collection* azurerm_network_manager_admin_rule *_traffic_mirror_* *_network_insights_*
    *_packet_mirroring
  filter_types: >-
    *_network_acl{,_rule} *_network_security_{rule,group} *_firewall_policy_{rule,with_rules} *_traffic_mirror_*
    azurerm_network_manager_admin_rule
  guard_types: >-
    *_{cloudtrail,guardduty,securityhub,securitylake,macie,macie2,inspector2,detective,scc,sentinel,security_center}*
    *_{firewall,org,organization,rai,auditing,alert,password,backup,security}_policy *_{guardrail,floorsetting,sink}
    *_{flow_log,configuration_recorder,patch_baseline}
  side_matters: >-
    metric metrics debug verbose sampled sampling grouping notification email wait hive partition partitioned
    unique_writer intercept default_dns is_default reset inherit restore tags hard_expiry change_password dns
    sql_redirect auto_learn proxy js
  role_types: >-
    google_*_iam_* google_bigquery_dataset{,_access} azurerm_{,pim_*_}role_assignment kubernetes_* aws_iam_*
    github_{repository_collaborator*,team_*,membership} azurerm_key_vault{,_access_policy}

rules:
  - id: public-address
    formerly: named-public
    compare: hazard
    kind: exposure
    says: makes it reachable from the internet
    topics: public publicly internet_{access,connection} external_{ip,ips,access,ingress,traffic,enabled}
    except_topics: >-
      $outbound key keys ptr privately ca_set dns preview repositories advertising fqdn backend
    attributes: >-
      members_can_{create_public_repositories,fork_private_repositories} open_ports enable_http_port_access
      publish_internet_endpoints ip_configuration.ipv4_enabled
    negations: $negations disallow block restrict prevent deny
  - id: anonymous-access
    compare: hazard
    kind: exposure access
    severity: high
    says: lets in callers with no identity
    topics: anonymous unauthenticated
    except_topics: autodelete check action
    attributes: invoker_iam_disabled no_password_required
    negations: $negations disallow block restrict prevent deny
  - id: insecure-transport
    formerly: named-insecure filter-fails-open
    compare: hazard
    kind: protection exposure
    says: turns a safeguard off
    topics: >-
      insecure unencrypted plaintext cleartext clear_text permissive fail_open vulnerable unsafe weak tls1{0,1} ssl30
      tls_v1 triple_des ntlm_v1 rc4 privileged privilege net_admin permanent_*{delete,deletion} allow_open
      ignore_validation_errors
    except_topics: permissive_check manager escalation
    attributes: skip_host_key_validation is_http_allowed ignore_*certificate_expiry bypass_*{check,checks}
    negations: disable disabled no disallow block prevent
  - id: deletion-protection
    compare: safeguard
    kind: protection
    says: lets it be deleted
    topics: >-
      {deletion,delete,termination,drop,purge,change,mutation}_protect* soft_delete object_lock mfa_delete immutab*
      locked legal_hold {temporary,event_based}_hold retention_lock snaplock
    except_topics: days duration period
    attributes: >-
      disable_api_{termination,stop} archive_on_destroy skip_destroy {retain,preserve}_on_delete transfer_lock
      retain_{stack,stacks,stacks_on_account_removal,backups_on_delete} create_snapshot_before_destroy
      enable_object_retention /retention_policy {,container_}delete_retention_policy disabled_user_deletion keep
    negations: $negations
  - id: encryption-off
    formerly: redis-plain-text
    compare: safeguard
    kind: protection
    severity: high
    says: turns encryption off
    topics: encrypt encrypted encryption kms cmek cmk sse customer_managed_key key_vault_key macsec bitlocker crypto_key
    except_topics: >-
      source override insights service_account context role rotation replica* {google,platform}_managed scope sci
      geospatial access enabled_for
    attributes: in_cluster enable_confidential_storage
    negations: $negations
    unless: {/kms_master_key_id: "?*"}
    except_types: "*_kms_*"
  - id: tls-optional
    formerly: parameter-off
    compare: safeguard
    kind: protection
    says: accepts traffic that is not encrypted, or not verified
    topics: >-
      tls ssl https mtls secure_transport strict_transport hsts dnssec host_key_checking {client,server}_certificate
      client_cert certificate_name_check secure_ldap signing verify validation_ca trust_store truststore
    except_topics: >-
      $probes cipher* header* holding v1 v10 v11 ssl30 early resumption chain allowed termination terminate
      protocol_condition vulnerable default_ssl ssl_profile
    except_attributes: "*_certificate_{id,arn,name,key}"
    negations: $negations insecure
  - id: backups-off
    formerly: copy-rule-off recovery-off backup-plan-off
    compare: safeguard
    kind: protection data_loss
    says: stops keeping copies
    topics: >-
      backup backups snapshot snapshots versioning versioned point_in_time pitr {,cross_region_}restore_policy
      replication persistence long_term_retention binary_log cross_region_restore copy_action
      retention_{daily,weekly,monthly,yearly}
    except_topics: >-
      tags window source restore_{backup,backupdr,from,to,long} snapshot_{*id,*identifier,name,arn,arns}
      snapshot_{directory,analysis,controller} origin position fencing monitoring selection resources server
      reboot overwrites user start pause task group transit marker replication_time metrics modifications read third_party fast
      role vmware subnet ip key pool instance_{id,arn} redis_cache_name
    negations: $negations
  - id: authentication-off
    compare: safeguard
    kind: exposure access
    severity: high
    says: no longer asks who calls
    topics: >-
      auth authentication authenticate authorization authorizer iap api_key_required trusted_key_groups saml_options
      oidc_options
    except_topics: >-
      local password basic key keys shared sas legacy www selective msi header rule binary rbac scram sasl ssh acr
      database iam only azuread active_directory aad outbound repository registry connection connector source flows
      override token master_auth o_auth oauth* additional credential* parameters eligible secret authentication_profile
    attributes: >-
      /auth_token api_key_required enable_basic_auth use_password advanced_security_options.enabled
      {subscription,assignment,app_role_assignment,mtls_connection,password}_required cognito_options.enabled
    negations: $negations allow
    unless: {type: authenticate-*}
  - id: logging-off
    formerly: log-level-off sink-off flow-logs-removed
    compare: safeguard
    kind: protection
    says: stops logging
    topics: log logs logging audit auditing pgaudit trail syslog oms_agent session_recording
    except_topics: >-
      $probes debug trace verbose slow sampling scrubbing redaction progress duration temp bin general_log queries
      checkpoints hostname stats lock_waits builtin metadata prompts unmasked volume disk export_rule stream_name metric
      filter retention cookies application_logs linked viewer change supplemental client_ip rotation enabled_log
      check_failures
    attributes: >-
      include_{global_service,management}_events logs.general /include_children {logging,audit}.{read,write,delete}
    except_types: "*_health_check"
    negations: $negations
  - id: safeguard-off
    formerly: named-safeguard key-rotation-off signing-off monitor-off alarm-off
    compare: safeguard
    kind: protection
    says: turns a safeguard off
    topics: >-
      protection waf web_acl firewall shield shielded threat malware defender scan scanning vulnerability guardrail
      safeguard mfa multifactor secure_boot vtpm integrity_monitoring attestation rbac role_based network_policy
      binary_authorization ddos intrusion inspection confidential rotation approval approver* reviewers enforce*
      isolation security{,_policy,_center,_hub} securityhub guardduty macie* inspector* sentinel detector dependabot
      alarm alarms alert alerts alerting trusted_launch credential_guard root_squash os_login oslogin pkce
      {trust,quarantine,azure,password}_policy policy_controller workload_identity dead_letter redrive_policy seccomp
      {iam,azuread,aad,active_directory,iam_database}_{auth,authentication} fine_grained auto_{repair,renew} recorder
      service_controls circuit_breaker auto_rollback token_revocation notification_channel event_subscription
      action_group dlm rbin branch_rule fips privacy protected wdac mitigation
    except_topics: >-
      replay scale_in security_group* non_security suppress* bypass metrics restart schema consumer_deletion fail_open
      exception* override* name during_read preview dry_run excluded exclusions managed_termination ok_actions
      insufficient legacy lb_firewall firewall_rule security_rule security_context origin_shield identity_pool allowlist
      supported association indicator sample protected_{append,settings,file,parameter,resource}
    attributes: /actions_enabled
    except_types: $firewall_types
    negations: $negations
  - id: standby-removed
    compare: safeguard
    kind: protection outage
    says: removes its standby
    topics: >-
      multi_az high_availability ha automatic_failover zone_{redundant,redundancy,awareness,resilient} zonal_redundancy
      standby_replicas multiple_availability_zones availability_zones_enabled
    except_topics: count stateful
    negations: $negations
  - id: left-the-network
    compare: safeguard
    kind: exposure
    says: takes it out of the private network
    topics: >-
      vpc_{config,configs,configuration,configurations,options,settings,access,connector} attach_to_vpc
      virtual_network_{subnet,configuration,enabled} private_{network,service_connect}_{config,configuration}
    except_topics: endpoint egress security_group* subnet_ids vpc_id ipv* network_interfaces rule rules restriction acls
    attributes: /endpoint_details
  - id: limit-lifted
    compare: safeguard
    kind: exposure access
    says: lifts a limit
    topics: restrict restricted restriction restrictions network_access_control ip_group ip_access_settings
    except_topics: ip_restriction geo_restriction dismissal* period periods rollout groups services source_restriction
    except_types: github_*
    attributes: /read_only
    negations: $negations
  - id: everyone-allowed
    compare: hazard
    kind: access exposure
    says: allows far more
    topics: >-
      all_users unrestricted exportable key_export auto_{accept,approve} data_sharing superuser
      admin{,istrator}_{enabled,access,permissions} enable_admin serial_console console_access run_command
      shareable_link enable_http_endpoint allow_{all,any,writes}
    except_topics: callback egress outbound
    except_types: google_compute_interconnect*
    negations: $negations
  - id: requirement-dropped
    compare: guard
    kind: protection
    says: no longer requires it
    topics: require
    except_topics: partition hibernate included_type directory_path instance_properties linear_history matching_file
  # Whatever a guard does, it does by its switches.
  - id: guard-weakened
    compare: guard
    kind: protection
    says: makes the guard do less
    types: $guard_types
    topics: "*"
    except_topics: $side_matters
    negations: $negations allow allows force public inspect_only dry_run preview suppress suppression
