// Runs before Streamlit's bundle, and in a syntax that any browser reads.
(function () {
  try {
    new RegExp("", "v"); // the bundle uses this flag, which Safari has from 17
  } catch (error) {
    document.documentElement.className += " too-old";
    return;
  }

  // The bundle calls these, which Safari gained after 17.0.
  function supply(owner, name, value) {
    if (!owner[name]) Object.defineProperty(owner, name, { value: value, writable: true, configurable: true });
  }
  supply(Object.getPrototypeOf(Object.getPrototypeOf([][Symbol.iterator]())), "toArray", function () {
    return Array.from(this);
  });
  supply(Promise, "withResolvers", function () {
    var parts = {};
    parts.promise = new this(function (resolve, reject) {
      parts.resolve = resolve;
      parts.reject = reject;
    });
    return parts;
  });

  // We say ourselves when the server is out of reach.
  window.__streamlit = { HOST_CONFIG: { blockErrorDialogs: true } };
})();
