export default {
  serverExternalPackages: ["widgetlint"],
};
