# The explorer, serving the graph that is mounted at /graph.
FROM python:3.12-slim

COPY . /source
RUN pip install --no-cache-dir /source && rm -r /source

# The example is built beside the graph, by whichever user runs the container.
RUN install -d -m 1777 /litbridge-demo

# A published port reaches only a server that listens on all of the container's addresses.
ENV LITBRIDGE_EXPLORER_ADDRESS=0.0.0.0 LITBRIDGE_GRAPH=/graph HOME=/tmp
USER 1000:1000
EXPOSE 8501
ENTRYPOINT ["litbridge"]
CMD ["explore", "--port", "8501"]
