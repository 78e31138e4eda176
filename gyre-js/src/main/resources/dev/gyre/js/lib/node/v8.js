'use strict';

const { refusing } = require('../internal/modules/out-of-scope.js');

const WHY = 'its engine is not V8';

module.exports = {
  startupSnapshot: {
    isBuildingSnapshot: () => false,
    ...refusing('v8.startupSnapshot', 'addDeserializeCallback addSerializeCallback setDeserializeMainFunction', WHY),
  },
  ...refusing(
    'v8',
    'DefaultDeserializer DefaultSerializer Deserializer GCProfiler Serializer cachedDataVersionTag deserialize ' +
      'getCppHeapStatistics getHeapCodeStatistics getHeapSnapshot getHeapSpaceStatistics getHeapStatistics ' +
      'queryObjects serialize setFlagsFromString setHeapSnapshotNearHeapLimit stopCoverage takeCoverage ' +
      'writeHeapSnapshot',
    WHY,
  ),
};
