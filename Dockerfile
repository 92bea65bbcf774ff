FROM python:3.12-slim
WORKDIR /source
COPY pyproject.toml README.md LICENSE ./
COPY models models
COPY scoring scoring
COPY vision vision
COPY pixies pixies
RUN pip install --no-cache-dir .
RUN useradd --create-home pixies && install -d -o pixies /data
USER pixies
WORKDIR /data
VOLUME /data
ENV PIXIES_HOME=/data
EXPOSE 8501
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8501/health', timeout=5)"]
# PIXIES_PUBLIC_URL names the address that players open.
CMD ["pixies", "serve", "--host", "0.0.0.0"]
