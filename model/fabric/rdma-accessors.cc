// SPDX-License-Identifier: GPL-2.0-only

#include "rdma-accessors.h"

#include "rdma-fabric.h"

namespace ns3::rdma
{

namespace
{

class SettingAccessor : public AttributeAccessor
{
  public:
    SettingAccessor(Ptr<const AttributeAccessor> inner, Fabric* (*getFabric)(ObjectBase*))
        : m_inner(inner),
          m_getFabric(getFabric)
    {
    }

    bool Set(ObjectBase* object, const AttributeValue& value) const override
    {
        if (Fabric* fabric = m_getFabric(object))
        {
            fabric->PrepareChange();
        }
        return m_inner->Set(object, value);
    }

    bool Get(const ObjectBase* object, AttributeValue& value) const override
    {
        return m_inner->Get(object, value);
    }

    bool HasGetter() const override
    {
        return m_inner->HasGetter();
    }

    bool HasSetter() const override
    {
        return m_inner->HasSetter();
    }

  private:
    Ptr<const AttributeAccessor> m_inner;
    Fabric* (*m_getFabric)(ObjectBase*);
};

class WatchedTraceAccessor : public TraceSourceAccessor
{
  public:
    WatchedTraceAccessor(Ptr<const TraceSourceAccessor> inner, void (*prepare)(ObjectBase*))
        : m_inner(inner),
          m_prepare(prepare)
    {
    }

    bool ConnectWithoutContext(ObjectBase* object, const CallbackBase& sink) const override
    {
        m_prepare(object);
        return m_inner->ConnectWithoutContext(object, sink);
    }

    bool Connect(ObjectBase* object, std::string context, const CallbackBase& sink) const override
    {
        m_prepare(object);
        return m_inner->Connect(object, context, sink);
    }

    bool DisconnectWithoutContext(ObjectBase* object, const CallbackBase& sink) const override
    {
        m_prepare(object);
        return m_inner->DisconnectWithoutContext(object, sink);
    }

    bool Disconnect(ObjectBase* object,
                    std::string context,
                    const CallbackBase& sink) const override
    {
        m_prepare(object);
        return m_inner->Disconnect(object, context, sink);
    }

  private:
    Ptr<const TraceSourceAccessor> m_inner;
    void (*m_prepare)(ObjectBase*);
};

} // namespace

Ptr<const AttributeAccessor>
AsSetting(Ptr<const AttributeAccessor> accessor, Fabric* (*getFabric)(ObjectBase*))
{
    return Create<SettingAccessor>(accessor, getFabric);
}

Ptr<const TraceSourceAccessor>
AsWatchedTrace(Ptr<const TraceSourceAccessor> accessor, void (*prepare)(ObjectBase*))
{
    return Create<WatchedTraceAccessor>(accessor, prepare);
}

} // namespace ns3::rdma
