# Neo4j and the explorer, reachable from this machine only. See docs/neo4j.md.
services:
  neo4j:
    image: neo4j:5.26
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose a password of 8 or more characters}
      NEO4J_dbms_usage__report_enabled: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - neo4j-data:/data
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:7474"]
      interval: 5s
      retries: 60

  explorer:
    build: .
    init: true # It reaps the workers of a build.
    # The explorer writes its indexes into the graph's folder, so it runs as the folder's owner.
    user: ${LITBRIDGE_USER:-1000:1000}
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:-}
    ports:
      - 127.0.0.1:8501:8501
    volumes:
      - example:/litbridge-demo
      - type: bind
        source: ${LITBRIDGE_GRAPH:-./litbridge-graph}
        target: /graph
        bind:
          # Docker would make a missing folder, owned by root.
          create_host_path: false
    healthcheck:
      test: [CMD, python, -c, "import socket; socket.create_connection(('127.0.0.1', 8501))"]
      interval: 5s
      retries: 12
    depends_on:
      neo4j:
        condition: service_healthy

volumes:
  example:
  neo4j-data:
